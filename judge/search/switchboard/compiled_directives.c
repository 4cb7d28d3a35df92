#include "search/switchboard/compiled_directives.h"

#include "run/toolchain/precompile.h"
#include "run/toolchain/scan.h"

void blank_pragmas(Buf *text)
{
    AUTO(Text) code = scan_code_only(buf_view(text), "//");

    for (Str rest = str(code), line; str_split(&rest, '\n', &line);) {
        char *start = text->data + (line.data - code);
        if (!str_contains(line, "pragma") || memmem(start, line.length, "/*", 2))
            continue;
        AUTO(Text) directive = str_copy(line);
        if (text_matches(directive, "^\\s*#\\s*pragma\\s+GCC\\s+(optimize|unroll|ivdep)[^\\]*$"))
            memset(start, ' ', line.length);
    }
}

/* Macros that the library reads are named with an underscore, but for that of `assert`. */
static bool includes_early(const SourceFile *file, const char *header)
{
    AUTO(Text) code = scan_code_only(str_skip_bom(buf_view(&file->text)), "//");

    for (Str rest = str(code), line; str_split(&rest, '\n', &line);) {
        AUTO(Text) directive = str_copy(str_trim(line));
        if (text_matches(directive, "^[^#]|define\\s+(_|NDEBUG)"))
            return false;
        if (strstr(directive, "include") && strstr(directive, header))
            return true;
    }
    return false;
}

bool source_may_hoist_header(const Source *source)
{
    const Language *language = source->language;

    FOR_EACH (file, &source->files)
        if (!language->precompile ||
            (language_owns(language, file->name) && !file->is_included &&
             (file->is_teachers || !includes_early(file, language->precompile))))
            return false;
    return !precompile_suits(source, language);
}
