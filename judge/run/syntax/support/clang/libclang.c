#include "run/syntax/support/clang/libclang.h"

#include "base/text.h"

#include <dlfcn.h>

Libclang clang;

bool libclang_load(const char *path)
{
    static const struct {
        const char *name;
        void *field;
    } FUNCTIONS[] = {
#define AS_ROW(Result, name, ...) {"clang_" #name, &clang.name},
        LIBCLANG_FUNCTIONS(AS_ROW)};
    void *library = dlopen(path, RTLD_LAZY);

    for (size_t i = 0; library && i < COUNT(FUNCTIONS); i++) {
        void *function = dlsym(library, FUNCTIONS[i].name);
        if (!function)
            return false;
        memcpy(FUNCTIONS[i].field, &function, sizeof function);
    }
    return library;
}

char *libclang_text(CXString string)
{
    char *text = str_copy(str(clang.getCString(string)));

    clang.disposeString(string);
    return text;
}
