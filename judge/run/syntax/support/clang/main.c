/* The parser of C and C++. It runs in the sandbox, in the folder of a source's files.
 *
 *     parse-clang LIBCLANG --own FILE... --units FILE... -- COMPILER_FLAG...
 *
 * The own files are the author's, which get nodes. The units are the files that are compiled. */
#include "run/syntax/support/clang/flags.h"
#include "run/syntax/support/clang/print.h"
#include "run/syntax/support/clang/sites.h"
#include "run/syntax/support/clang/unit.h"
#include "run/syntax/support/clang/unused.h"

#include <dlfcn.h>

/* The program's own compiler has accepted the code, so libclang is to take all that it can. */
#define LENIENCE                                                               \
    STRINGS("-w", "-ferror-limit=0", "-fno-spell-checking", "-Wno-everything", \
            "-fbracket-depth=1024", "-D__NO_CTYPE")

/* Takes the words after `option`, up to `next`. */
static Strings take_list(char ***words, const char *option, const char *next)
{
    Strings list = {0};

    if (!**words || strcmp(*(*words)++, option) != 0)
        give_up("usage: parse-clang LIBCLANG --own FILE... --units FILE... -- FLAG...");
    while (**words && (!next || strcmp(**words, next) != 0))
        strings_add(&list, *(*words)++);
    return list;
}

int main(int count, char **words)
{
    char **rest = words + MIN(count, 2);
    Strings own = take_list(&rest, "--own", "--units"), units = take_list(&rest, "--units", "--");
    Parser parser = {.flags = take_list(&rest, "--", NULL)};

    if (!libclang_load(words[1]))
        give_up("cannot load libclang: %s", dlerror());
    strings_add_all(&parser.flags, LENIENCE);
    parser.is_c = strings_contain(&parser.flags, "-xc");
    FOR_EACH (name, &own)
        PUSH(&parser.files, (OwnFile){*name, *name + (text_starts_with(*name, "./") ? 2 : 0),
                                      .item = item_add(NULL, SYNTAX_FILE, PLACE_ITEM, (Span){0})});
    FOR_EACH (name, &units)
        unit_read(&parser, *name);
    flags_link(&parser);
    flags_spread(&parser);
    unused_flag(&parser);
    sites_find(&parser);
    sites_flag_repeats(&parser);
    _Exit(print_listing(&parser) ? 0 : 1);
}
