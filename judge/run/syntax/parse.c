#include "run/syntax/parse.h"

#include "run/syntax/clang.h"
#include "run/syntax/listing.h"
#include "run/syntax/parser_box.h"
#include "run/toolchain/placeholders.h"

Dialect dialect_of(const Language *language)
{
    if (!language_can(language, ABILITY_GCC_OPTIONS))
        return DIALECT_PYTHON;
    return strings_contain(&language->extensions, ".c") ? DIALECT_C : DIALECT_CPP;
}

/* The program's own interpreter knows the syntax that it may have. With -I, no file of the author's
 * stands in for a module of the parser's. */
static void plan_python(ParserJob *job, const Toolchain *toolchain, const Source *source)
{
    const char *main = source->files.items[source->main].name;

    job->asset = "parse.py";
    strings_add_all(&job->modules, STRINGS("parse_nodes.py", "parse_scopes.py", "parse_text.py",
                                           "parse_types.py"));
    job->command =
        toolchain_command(toolchain, STRINGS(toolchain->language->run.items[0], "-I", "-S", "-B"),
                          &(Placeholders){.folder = ".", .main = main});
    strings_add(&job->command, PARSER_PATH);
    for (size_t i = 0; i < source->files.count; i++) {
        const SourceFile *file = &source->files.items[i];
        if (!language_owns(source->language, file->name))
            continue;
        strings_add(&job->command, file->is_teachers ? "teacher" : "author");
        strings_add(&job->command, file->name);
    }
}

bool source_list(Host *host, const Source *source, Buf *listing, Error *err)
{
    const Toolchain *toolchain = host_toolchain(host, source->language);
    Dialect dialect = dialect_of(source->language);
    AUTO(ParserJob) job = {0};

    if (toolchain->missing)
        return error_judge(err, "%s", toolchain->missing);
    FOR_EACH (file, &source->files)
        if (!file->is_teachers && str_contains(buf_view(&file->text), "\r") &&
            !str_contains(buf_view(&file->text), "\n"))
            return error_usage(err, "the lines of %s end in CR alone; save it with LF or CRLF",
                               source->given_name ? source->given_name : file->name);
    if (dialect != DIALECT_PYTHON)
        return clang_list(host, source, dialect == DIALECT_CPP, listing, err);
    plan_python(&job, toolchain, source);
    return parser_run(host, source, &job, listing, err);
}

bool source_parse(Host *host, const Source *source, SyntaxTree *tree, Error *err)
{
    AUTO(Buf) listing = {0};

    return source_list(host, source, &listing, err) &&
           listing_read(buf_view(&listing), source, dialect_of(source->language), tree, err);
}
