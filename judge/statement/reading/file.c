#include "statement/reading/file.h"

#include "base/files.h"
#include "base/unicode.h"
#include "description/model.h"
#include "statement/page/latex_macros.h"
#include "statement/reading/template.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { LARGEST_SAMPLE = 16 * MIB, MOST_NAMED_SAMPLES = 20 };

/* It stops where the statement is known to be too large, which statement_read then says. */
static bool read_start(const char *path, Buf *bytes, Error *err)
{
    enum { STEP = 64 * KIB };
    bool is_standard = !strcmp(path, "-");
    AUTO(Fd) opened = is_standard ? 0 : open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = opened < 0 ? -1 : 1;

    while (got > 0 && bytes->length < STATEMENT_TOO_MANY_BYTES) {
        got = read(is_standard ? STDIN_FILENO : opened, buf_reserve(bytes, STEP), STEP);
        buf_resize(bytes, bytes->length + (size_t)MAX(got, 0));
    }
    return got >= 0 || error_usage(err, "cannot read the statement %s: %s", path, strerror(errno));
}

/* As it would stand in a statement: with line feeds, and one at its end. */
static bool read_sample_text(const char *path, Arena *arena, const char **text, Error *err)
{
    AUTO(Buf) bytes = {0};
    AUTO(Buf) decoded = {0};
    Buf lines = {0};

    if (!file_read(path, LARGEST_SAMPLE, &bytes, err))
        return error_blame(err, ERROR_USAGE);
    utf8_from_file(&decoded, buf_view(&bytes));
    for (Str rest = buf_view(&decoded), line; str_split(&rest, '\n', &line);) {
        while (line.length && is_space(line.data[line.length - 1]))
            line.length--;
        buf_printf(&lines, "%.*s\n", STR_ARGS(line));
    }
    while (text_ends_with(buf_text(&lines), "\n\n"))
        buf_resize(&lines, lines.length - 1);
    *text = arena_keep(arena, buf_take(&lines));
    return true;
}

typedef struct {
    const char *folder; /* From the statement's. */
    const char *inputs; /* A regular expression for their names. */
    const char *input_ending, *answer_ending;
} SamplePlace;

static const SamplePlace SAMPLE_PLACES[] = {{"data/sample", "^[^.].*\\.in$", ".in", ".ans"},
                                            {"../data/sample", "^[^.].*\\.in$", ".in", ".ans"},
                                            {"gen", "^example_[0-9]+\\.in$", ".in", ".out"},
                                            {".", "^example\\.[0-9]+$", "", ".a"}};

static bool add_sample(const char *input, const char *answer, Arena *arena,
                       StatementSamples *samples, Error *err)
{
    StatementSample sample = {0};

    if (!read_sample_text(input, arena, &sample.input, err) ||
        (path_is_file(answer) && !read_sample_text(answer, arena, &sample.output, err)))
        return false;
    ARENA_PUSH(arena, samples, sample);
    return true;
}

/* Those of \exmpfile{INPUT}{ANSWER}. A statement may name only files in or under its folder. */
static bool add_named_samples(const char *folder, Arena *arena, StatementFile *file, Error *err)
{
    int count = 0;

    for (Str rest = file->bytes, line; str_split(&rest, '\n', &line);) {
        line = str_trim(line);
        if (!str_take_prefix(&line, "\\exmpfile"))
            continue;
        if (++count > MOST_NAMED_SAMPLES)
            return error_usage(err, "%s: it may name at most %d samples", file->name,
                               MOST_NAMED_SAMPLES);
        Str names[] = {latex_take_argument(&line), {0}};
        names[1] = latex_take_argument(&line);
        AUTO(Text) input = text_format("%s/%.*s", folder, STR_ARGS(names[0]));
        AUTO(Text) answer = text_format("%s/%.*s", folder, STR_ARGS(names[1]));
        if (!str_contains(names[0], "..") && !str_contains(names[1], "..") && path_is_file(input) &&
            !add_sample(input, answer, arena, &file->more_samples, err))
            return false;
    }
    return true;
}

static bool add_samples(const char *folder, const SamplePlace *place, Arena *arena,
                        StatementSamples *samples, Error *err)
{
    AUTO(Strings) names = {0};

    if (path_is_folder(folder) && !folder_list(folder, &names, &(Error){0}))
        return true;
    FOR_EACH (name, &names) {
        AUTO(Text) input = path_join(folder, *name);
        if (!text_matches(*name, place->inputs) || !path_is_file(input))
            continue;
        AUTO(Text) answer =
            text_format("%.*s%s", (int)(strlen(input) - strlen(place->input_ending)), input,
                        place->answer_ending);
        if (!add_sample(input, answer, arena, samples, err))
            return false;
    }
    return true;
}

/* Puts in the files that lines name by \input{FILE}, if they are in or under the statement's
 * folder. Those are not searched in turn. */
static bool put_named_files(const char *folder, Buf *bytes, Error *err)
{
    AUTO(Buf) whole = {0};
    bool has_any = false;

    for (Str rest = buf_view(bytes), line; str_split(&rest, '\n', &line);) {
        Str command = str_trim(line);
        bool is_input = str_take_prefix(&command, "\\input") && str_is(str_head(command, 1), "{");
        Str name = is_input ? latex_take_argument(&command) : (Str){0};
        AUTO(Text) path =
            text_format("%s/%.*s%s", folder, STR_ARGS(name), str_contains(name, ".") ? "" : ".tex");
        if (is_input && !str_contains(name, "..") && text_ends_with(path, ".tex") &&
            path_is_file(path)) {
            if (!read_start(path, &whole, err))
                return false;
            line = command;
            has_any = true;
        }
        buf_append(&whole, line);
        buf_push(&whole, '\n');
    }
    if (has_any)
        buf_set(bytes, buf_view(&whole));
    return true;
}

bool statement_file_load(const char *path, Arena *arena, StatementFile *file, Error *err)
{
    bool is_standard = !strcmp(path, "-");
    AUTO(Buf) bytes = {0};
    AUTO(Text) parent = path_parent(path);

    if (!read_start(path, &bytes, err) || (!is_standard && !put_named_files(parent, &bytes, err)))
        return false;
    file->name = is_standard ? "<stdin>" : arena_keep(arena, text_copy(path));
    if (!template_fill(&bytes, is_standard ? NULL : parent, err))
        return error_wrap(err, "%s", file->name);
    file->bytes.length = bytes.length;
    file->bytes.data = arena_keep(arena, buf_take(&bytes));
    for (size_t i = 0; i < COUNT(SAMPLE_PLACES) && !is_standard; i++) {
        AUTO(Text) folder = path_join(parent, SAMPLE_PLACES[i].folder);
        if (!add_samples(folder, &SAMPLE_PLACES[i], arena, &file->more_samples, err))
            return false;
    }
    return is_standard || add_named_samples(parent, arena, file, err);
}
