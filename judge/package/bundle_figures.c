#include "package/bundle_figures.h"

#include "base/files.h"
#include "base/paths.h"
#include "package/icpc/markdown.h"
#include "run/toolchain/scan.h"

/* HTML names an image in full. LaTeX may leave out its extension. */
static bool is_shown(const char *name, Str text)
{
    AUTO(Text) braced =
        text_format("{%.*s}", (int)(strlen(name) - strlen(path_extension(name))), name);

    return text_matches(name, "\\.(png|jpe?g|gif|svg|webp|pdf|eps|PNG|JPE?G|GIF|SVG|PDF)$") &&
           (scan_has_word(text, name) || str_contains(text, braced));
}

bool statement_list_figures(const char *path, Strings *found, Strings *missing, Error *err)
{
    AUTO(Text) folder = path_parent(path);
    AUTO(Buf) text = {0};
    AUTO(Buf) latex = {0};
    AUTO(Strings) names = {0};
    AUTO(Strings) images = {0};

    if (text_ends_with(path, ".pdf"))
        return true;
    if (!file_read(path, 64 * MIB, &text, err) || !folder_walk(folder, &names, err))
        return false;
    FOR_EACH (name, &names)
        if (is_shown(*name, buf_view(&text)))
            strings_add(found, *name);
    if (!text_ends_with(path, ".tex"))
        markdown_to_latex(buf_view(&text), &latex, &images);
    FOR_EACH (address, &images) {
        AUTO(Text) spaced = text_replace(*address, "%20", " ");
        const char *name = spaced + (text_starts_with(spaced, "./") ? 2 : 0);
        Strings *list = strings_contain(&names, name) ? found : missing;
        if (!text_matches(name, "^(https?|data):") && !strings_contain(list, name))
            strings_add(list, name);
    }
    return true;
}
