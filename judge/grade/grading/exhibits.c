#include "grade/grading/exhibits.h"

#include "base/excerpt.h"
#include "base/shell.h"
#include "base/unicode.h"
#include "run/toolchain/load.h"

static void describe_files(const CaseFiles *files, Buf *text)
{
    enum { MOST_SHOWN = 5 };
    AUTO(Buf) excerpt = {0};
    size_t shown = 0;

    FOR_EACH (file, files) {
        Str contents = blob_view(&file->contents);
        if (case_file_is_folder(file) || shown++ >= MOST_SHOWN)
            continue;
        buf_printf(text, "[the file %s, of %zu bytes]\n", file->name, contents.length);
        if (!contents.length || memchr(contents.data, '\0', MIN(contents.length, KIB)))
            continue;
        excerpt_around(contents, 0, &excerpt);
        buf_printf(text, "%s%s", buf_text(&excerpt),
                   text_ends_with(buf_text(&excerpt), "\n") ? "" : "\n");
    }
    if (shown > MOST_SHOWN)
        buf_printf(text, "[and %zu more files]\n", shown - MOST_SHOWN);
}

static char *quote_arguments(const CaseExtras *extras)
{
    AUTO(Strings) quoted = {0};

    FOR_EACH (word, &extras->arguments)
        PUSH(&quoted, shell_quote(*word));
    return strings_join(&quoted, " ");
}

void exhibit_extras(const CaseExtras *extras, bool has_input, Buf *text)
{
    AUTO(Text) arguments = quote_arguments(extras);

    if (extras->arguments.count)
        buf_printf(text, "[arguments] %s\n", arguments);
    describe_files(&extras->files, text);
    buf_append(text, str(text->length && has_input ? "[standard input]\n" : ""));
}

static json_t *name_extras(const CaseExtras *extras)
{
    AUTO(Text) arguments = quote_arguments(extras);
    json_t *files = json_array();

    FOR_EACH (file, &extras->files)
        if (!case_file_is_folder(file))
            json_array_append_new(files, json_text(file->name));
    return json_pack("{soso}", "arguments", json_text(arguments), "files", files);
}

static void collect_input(Grading *grading, const CaseSet *cases, const StoredCase *item)
{
    AUTO(Blob) input = {0};
    AUTO(CaseExtras) extras = {0};
    AUTO(Buf) text = {0};
    Error err;

    if (!case_load_input(cases, item, &input, &err) ||
        !case_load_extras(cases, item, &extras, &err)) {
        json_put(grading->inputs, item->name, json_text(err.message));
        return;
    }
    if (extras.arguments.count || extras.files.count)
        json_put(grading->extras, item->name, name_extras(&extras));
    exhibit_extras(&extras, input.size, &text);
    AUTO(Text) start = text_without_nul(str_head(blob_head(&input), EXCERPT_BYTES));
    buf_append(&text, str(start));
    if (input.size > EXCERPT_BYTES)
        buf_printf(&text, "[... %zu more bytes]\n", input.size - EXCERPT_BYTES);
    json_put(grading->inputs, item->name, json_bytes(buf_view(&text)));
}

void grading_collect_inputs(Grading *grading, const CaseSet *cases)
{
    grading->inputs = json_object();
    grading->extras = json_object();
    FOR_EACH (graded, &grading->assessments)
        FOR_EACH (failure, &graded->result.failures) {
            const StoredCase *item = &cases->cases.items[failure->index];
            if (utf8_is_valid(str(item->name)) && !json_object_get(grading->inputs, item->name))
                collect_input(grading, cases, item);
        }
}

const char *grading_input(const Grading *grading, const Assessment *graded,
                          const CaseFailure *failure)
{
    const char *known = json_text_at(grading->inputs, grading->scheme.cases.items[failure->index]);
    return known ? known : failure->index == graded->result.failed_case ? graded->result.input : "";
}

static json_t *list_source(const Submission *submission)
{
    size_t room = 64 * KIB;
    json_t *files = json_array();
    AUTO(Source) source = {0};
    Error reported;

    source_load_with(&source, submission->language, submission->location, &submission->helpers,
                     &reported);
    FOR_EACH (file, &source.files) {
        Str shown = str_head(buf_view(&file->text), room);
        room -= shown.length;
        json_array_append_new(
            files,
            json_pack("{sososI}", "name",
                      json_text(source.given_name ? source.given_name : file->name), "text",
                      json_bytes(shown), "cut", (json_int_t)(file->text.length - shown.length)));
    }
    return files;
}

void grading_collect_listings(Grading *grading)
{
    FOR_EACH (graded, &grading->assessments)
        if (graded->submission.language)
            graded->listing = list_source(&graded->submission);
}
