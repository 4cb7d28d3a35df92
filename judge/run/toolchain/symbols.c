#include "run/toolchain/symbols.h"

char *demangle(const char *name, char *buffer, size_t *length,
               int *status) __asm__("__cxa_demangle");

char *symbol_signature(Str symbol)
{
    str_take_prefix(&symbol, ".text.");
    AUTO(Text) name = str_copy(symbol);
    int status;

    name[strcspn(name, "+-@>")] = '\0';
    char *signature = text_starts_with(name, "_Z") ? demangle(name, NULL, NULL, &status) : NULL;
    return signature ? signature : text_copy(name);
}

/* Without what stands in brackets of any kind, and without a result type. */
static char *qualified_name(const char *signature)
{
    Buf name = {0};
    int depth = 0;

    for (const char *at = signature; *at; at++) {
        bool starts_part = !depth && (!name.length || name.data[name.length - 1] == ':');
        Str rest = str(at);
        if (starts_part && str_take_prefix(&rest, "operator") && !is_word_letter(rest.data[0])) {
            bool is_new = str_take_prefix(&rest, " new");
            buf_append(&name, str(is_new                              ? "new"
                                  : str_take_prefix(&rest, " delete") ? "delete"
                                                                      : ""));
            break;
        }
        if (*at == '(' && !depth && name.length && strcmp(buf_text(&name), "decltype") != 0)
            break;
        if (strchr("<([", *at))
            depth++;
        else if (strchr(">)]", *at))
            depth -= depth > 0;
        else if (!depth && *at == ' ')
            buf_resize(&name, 0);
        else if (!depth)
            buf_push(&name, *at);
    }
    return buf_take(&name);
}

/* The C library's headers rename some functions. In the C++ library, a ranges algorithm is an
 * object of a class such as __sort_fn, and string stands for basic_string. */
static char *written_name(Str part)
{
    const Strings *prefixes =
        STRINGS("__isoc99_", "__isoc23_", "__xpg_", "__sysv_", "_IO_", "basic_");

    FOR_EACH (prefix, prefixes)
        if (str_take_prefix(&part, *prefix))
            return str_copy(part);
    if (str_is(str_skip(part, part.length - MIN(part.length, 3)), "_fn") &&
        str_take_prefix(&part, "__"))
        return str_copy(str_head(part, part.length - MIN(part.length, 3)));
    return str_is(part, "_setjmp") ? text_copy("setjmp") : str_copy(part);
}

Strings symbol_path(const char *signature)
{
    const Strings *inline_scopes = STRINGS("__cxx11", "__cxx1998", "__debug", "__1", "_V2");
    AUTO(Text) name = qualified_name(signature);
    AUTO(Strings) parts = {0};
    Strings path = {0};

    strings_add_pieces(&parts, str(name), ':');
    FOR_EACH (part, &parts)
        if (!strings_contain(inline_scopes, *part))
            PUSH(&path, written_name(str(*part)));
    return path;
}
