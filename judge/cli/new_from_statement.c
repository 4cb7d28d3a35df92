#include "cli/new_from_statement.h"

#include "description/parse.h"
#include "statement/reading/comments.h"
#include "workspace/config/problem_write.h"

static bool put_text(Draft *draft, const char *kind, const char *name, Str text, Error *err)
{
    AUTO(Blob) contents = {0};

    blob_set(&contents, text);
    return draft_put(draft, kind, name, &contents, err);
}

static bool put_samples(Draft *draft, const StatementSamples *samples, Error *err)
{
    for (size_t i = 0; i < samples->count; i++) {
        const StatementSample *sample = &samples->items[i];
        AUTO(Text) input = text_format("sample-%zu.in", i + 1);
        AUTO(Text) answer = text_format("sample-%zu.ans", i + 1);
        if (!put_text(draft, "cases", input, str(sample->input), err) ||
            (sample->output && !put_text(draft, "cases", answer, str(sample->output), err)))
            return false;
    }
    return true;
}

static char *reference_path(const Draft *draft, const char *name, Arena *arena)
{
    return arena_keep(arena, text_format("reference/%s/%s", draft->name, name));
}

static bool put_statement(Draft *draft, const StatementFile *file, Problem *problem, Arena *arena,
                          Error *err)
{
    const char *extension = path_extension(file->name);
    AUTO(Text) name =
        text_format("statement%s", text_matches(extension, "^\\.[a-z]+$") ? extension : ".md");

    problem->statement = reference_path(draft, name, arena);
    return put_text(draft, "reference", name, file->bytes, err);
}

static bool put_reference(Draft *draft, const char *path, Problem *problem, Arena *arena,
                          Error *err)
{
    if (!path)
        return true;
    if (!path_is_file(path))
        return error_usage(err, "--ref: there is no file %s", path);
    ARENA_PUSH(arena, &problem->programs[ROLE_REFERENCE].sources,
               reference_path(draft, path_name(path), arena));
    return draft_copy(draft, "reference", path_name(path), path, err);
}

bool draft_fill_from_statement(Draft *draft, GivenStatement *given, const Options *options,
                               Error *err)
{
    Arena *arena = &given->arena;
    Problem problem = problem_defaults(draft->name);
    AUTO(Buf) input = {0};

    if (!given_statement_read(given, options, err))
        return false;
    buf_set(&input, str(given->read.description));
    comments_write_cautions(&given->read, &input);
    if (!problem_describe(&problem, (DescriptionText){buf_text(&input), "the description", {1, 1}},
                          NULL, arena, err) ||
        !given_statement_take_settings(given, options, &problem, arena, err) ||
        !put_statement(draft, &given->file, &problem, arena, err) ||
        !put_reference(draft, options->reference, &problem, arena, err) ||
        !put_samples(draft, &given->read.page.samples, err))
        return false;
    problem_write(&problem, &draft->settings);
    return true;
}
