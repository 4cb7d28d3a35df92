#include "package/icpc/export_statement.h"

#include "package/icpc/markdown.h"
#include "package/imported.h"

#include <strings.h>

/* In a folder that is named as in a package, the other files are figures and translations. In any
 * other, only the images that the statement shows belong to it. */
static bool export_figures(Export *export, const char *path, const char *exported, Strings *images,
                           Error *err)
{
    AUTO(Text) folder = path_parent(path);
    AUTO(Text) target = path_parent(exported);
    AUTO(Strings) names = {0};
    bool takes_all =
        text_ends_with(folder, "/statement") || text_ends_with(folder, "/problem_statement");

    if ((takes_all || images->count) && !folder_walk(folder, &names, err))
        return false;
    FOR_EACH (image, images) {
        memmove(*image, path_below(*image, "."), strlen(path_below(*image, ".")) + 1);
        if (!strings_contain(&names, *image))
            LEAVE_OUT(export, "the statement's image %s is left out: it is no file in or below %s",
                      *image, folder);
        else if (export->legacy && !strcasecmp(path_extension(*image), ".svg"))
            LEAVE_OUT(export, "LaTeX cannot show the statement's image %s; use PNG, JPEG or PDF",
                      *image);
    }
    FOR_EACH (name, &names) {
        AUTO(Text) from = path_join(folder, *name);
        AUTO(Text) to = path_join(target, *name);
        if ((takes_all || strings_contain(images, *name)) && strcmp(from, path) != 0 &&
            strcmp(to, exported) != 0 && !export_copy(export, to, from, err))
            return false;
    }
    return true;
}

/* From a name such as problem.sv.md. */
static char *language_of_statement(const char *path)
{
    AUTO(Text) stem = path_stem(path ? path : "");

    return text_copy(text_matches(stem, "\\.[a-z]{2,3}(-[A-Z]{2})?$") ? path_extension(stem) + 1
                                                                      : "en");
}

bool export_statement(Export *export, Title *title, Error *err)
{
    const Problem *problem = export->roles->problem;
    AUTO(Text) path = problem->statement
                          ? path_join(export->roles->host->config->folder, problem->statement)
                          : NULL;
    const char *extension = path ? path_extension(path) : ".md";
    bool is_markdown = strcmp(extension, ".tex") != 0 && strcmp(extension, ".pdf") != 0;
    AUTO(Buf) text = {0};
    AUTO(Buf) latex = {0};
    AUTO(Strings) images = {0};

    if (!path) {
        buf_append(&text, str("The statement is still to be written.\n"));
        strings_add(&export->left_out,
                    "the problem has no `statement`, so the package's says just that");
    } else if (!file_read(path, 64 * MIB, &text, err)) {
        return error_blame(err, ERROR_USAGE);
    }
    Str body = str_skip_bom(buf_view(&text)), heading = str(problem->name);
    const char *named = strstr(buf_text(&text), "\\problemname{");
    if (is_markdown && str_take_prefix(&body, "# "))
        str_split(&body, '\n', &heading);
    else if (named)
        heading = (Str){strchr(named, '{') + 1, strcspn(strchr(named, '{') + 1, "}")};
    *title = (Title){str_copy(str_trim(heading)), language_of_statement(path)};
    if (is_markdown) {
        buf_append(&latex, str("\\problemname{"));
        latex_escape(&latex, str(title->text));
        buf_append(&latex, str("}\n"));
        markdown_to_latex(body, &latex, &images);
    }
    bool is_converted = is_markdown && export->legacy;
    const char *markdown_extension = is_converted ? ".tex" : ".md";
    AUTO(Text) name = text_format("%sstatement/problem.%s%s", export->legacy ? "problem_" : "",
                                  title->language, is_markdown ? markdown_extension : extension);
    return export_put(export, name, is_converted ? buf_view(&latex) : body, err) &&
           (!path || export_figures(export, path, name, &images, err));
}
