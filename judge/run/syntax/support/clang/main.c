/* The parser of C and C++. It runs in the sandbox, in the folder of a source's files.
 *
 *     parse-clang LIBCLANG --own FILE... --units FILE... -- COMPILER_FLAG...
 *     parse-clang LIBCLANG --precompile HEADER -- COMPILER_FLAG...
 *
 * The own files are the author's, which get nodes. The units are the files that are compiled. */
#include "run/syntax/support/clang/flags.h"
#include "run/syntax/support/clang/print.h"
#include "run/syntax/support/clang/sites.h"
#include "run/syntax/support/clang/unit.h"
#include "run/syntax/support/clang/unused.h"

#include <dlfcn.h>

#define USAGE "usage: parse-clang LIBCLANG --own FILE... --units FILE... -- FLAG..."

/* The program's own compiler has accepted the code, so libclang is to take all that it can. */
#define LENIENCE                                                               \
    STRINGS("-w", "-ferror-limit=0", "-fno-spell-checking", "-Wno-everything", \
            "-fbracket-depth=1024", "-D__NO_CTYPE")

/* Takes the words after `option`, up to `next`. */
static Strings take_list(char ***words, const char *option, const char *next)
{
    Strings list = {0};

    if (!**words || strcmp(*(*words)++, option) != 0)
        give_up(USAGE);
    while (**words && (!next || strcmp(**words, next) != 0))
        strings_add(&list, *(*words)++);
    return list;
}

static Strings take_flags(char ***words)
{
    Strings flags = take_list(words, "--", NULL);

    strings_add_all(&flags, LENIENCE);
    return flags;
}

static bool list_source(char **words)
{
    Strings own = take_list(&words, "--own", "--units"), units = take_list(&words, "--units", "--");
    Parser parser = {.flags = take_flags(&words)};

    parser.is_c = strings_contain(&parser.flags, "-xc");
    FOR_EACH (path, &own)
        PUSH(&parser.files, (OwnFile){*path, *path + (text_starts_with(*path, "./") ? 2 : 0),
                                      .item = item_add(NULL, SYNTAX_FILE, PLACE_ITEM, (Span){0})});
    FOR_EACH (name, &units)
        unit_read(&parser, *name);
    flags_link(&parser);
    flags_spread(&parser);
    unused_flag(&parser);
    sites_find(&parser);
    sites_flag_repeats(&parser);
    return print_listing(&parser);
}

static bool precompile(char *header, char **words)
{
    AUTO(Strings) flags = take_flags(&words);

    return unit_precompile(&flags, header);
}

int main(int count, char **words)
{
    if (count < 4)
        give_up(USAGE);
    if (!libclang_load(words[1]))
        give_up("cannot load libclang: %s", dlerror());
    if (strcmp(words[2], "--precompile") ? !list_source(words + 2)
                                         : !precompile(words[3], words + 4))
        give_up("cannot print the result");
    _Exit(0); /* Taking libclang apart would only take time. */
}
