/* Notes for students. Nothing here comes from a secret case: not its name, its texts, or what the
 * program printed on it. */
#include "report/grading_feedback.h"

#include "base/unicode.h"
#include "grading/best_program.h"

static void add_block(Buf *note, const char *title, const char *text)
{
    buf_printf(note, "\n%s\n\n", title);
    if (!*text)
        buf_append(note, str("    (nothing)\n"));
    for (Str rest = str(text), line; str_split(&rest, '\n', &line);)
        buf_printf(note, "    %.*s\n", STR_ARGS(line));
}

static void add_summary(Buf *note, const Grading *grading, const Assessment *graded)
{
    buf_printf(note, "%s: %s\n\n", grading->problem, submission_title(&graded->submission));
    buf_printf(note, "Verdict: %s (%s)\n", verdict_title(graded->result.verdict),
               verdict_code(graded->result.verdict));
    buf_printf(note, "Passed:  %zu of %zu cases\n", graded->result.passed,
               grading->scheme.cases.count);
    if (graded->result.fault) {
        buf_append(note, str("\nThe judge itself failed on this submission, so it has no score "
                             "yet. That is not your fault.\n"));
        return;
    }
    buf_printf(note, "Score:   %.10g of %.10g\n",
               scheme_score(&grading->scheme, graded->result.outcomes),
               scheme_most(&grading->scheme));
    for (size_t i = 0; i < grading->scheme.groups.count; i++)
        buf_printf(note, "    %s: %.6g of %.6g\n", grading->scheme.groups.items[i].name,
                   scheme_group_points(&grading->scheme, i, graded->result.outcomes),
                   grading->scheme.groups.items[i].points);
}

static void add_failure(Buf *note, const Grading *grading, const Assessment *graded)
{
    const char *name = grading->scheme.cases.items[graded->result.failed_case];
    const Example stored = {
        graded->result.input, graded->result.expected, graded->result.output,
        graded->result.team_message ? graded->result.team_message : graded->result.message, NULL};
    const Example *example = graded->feedback.example.input ? &graded->feedback.example
                             : case_is_public(&grading->scheme.groups, name) ? &stored
                                                                             : NULL;

    if (graded->feedback.diagnosis.name)
        buf_printf(note, "\nYour program behaves like a known mistake, %s.\n%s%s\n",
                   graded->feedback.diagnosis.name,
                   *graded->feedback.diagnosis.hint ? "Hint: " : "",
                   graded->feedback.diagnosis.hint);
    if (graded->feedback.cause)
        add_block(note, "Where to look:", graded->feedback.cause);
    if (graded->feedback.fix)
        add_block(note, "What to change:", graded->feedback.fix);
    if (!example) {
        buf_append(note, str("\nThe case that it fails is secret, and there is no small example to "
                             "show instead.\n"));
        return;
    }
    add_block(note, "It fails on this input:", example->input);
    if (grading->kind->has_output)
        add_block(note, "A right answer is:", example->expected);
    if (graded->result.verdict == VERDICT_WA && grading->kind->has_output)
        add_block(note, "Your program printed:", example->output);
    add_block(note, "The judge says:", example->message);
}

/* Without what a terminal would act on, and with each long part cut in its middle: ids come last.
 */
static char *as_file_name(const char *path)
{
    enum { END_BYTES = 100 };
    Buf name = {0};

    for (Str rest = str(path), part; str_split(&rest, '/', &part);) {
        for (size_t at = 0, length; at < part.length; at += MAX(length, 1)) {
            uint32_t code;
            length = utf8_decode(str_skip(part, at), &code);
            if (at < END_BYTES || at + END_BYTES >= part.length)
                buf_append(&name, length && !unicode_is_control(code)
                                      ? (Str){part.data + at, length}
                                      : str("_"));
        }
        buf_append(&name, str(part.data[part.length] ? "/" : ""));
    }
    return buf_take(&name);
}

/* Beside where the student's files were in the download, which is where Moodle looks. */
static char *note_path(const char *folder, const Assessment *graded, const Strings *taken)
{
    AUTO(Text) flat =
        text_replace(graded->submission.path + strspn(graded->submission.path, "./"), "/", "_");
    const char *prefix = graded->submission.student.prefix;
    bool usable = prefix && prefix[0] != '/' && !strstr(prefix, "../");
    AUTO(Text) dotted = text_format("%s.", flat);
    AUTO(Text) start = as_file_name(usable ? prefix : dotted);
    char *path = text_format("%s/%sfeedback.txt", folder, start);

    for (int copy = 2; strings_contain(taken, path); copy++) {
        free(path);
        path = text_format("%s/%sfeedback-%d.txt", folder, start, copy);
    }
    return path;
}

bool grading_write_feedback(const Grading *grading, const char *folder, Error *err)
{
    AUTO(Strings) taken = {0};
    bool written = true;
    Error later;

    for (size_t i = 0; i < grading->assessments.count;) {
        const Assessment *graded = next_best(&grading->assessments, &grading->scheme, &i);
        AUTO(Text) path = note_path(folder, graded, &taken);
        AUTO(Text) parent = path_parent(path);
        AUTO(Buf) note = {0};
        AUTO(Buf) escaped = {0};
        add_summary(&note, grading, graded);
        FOR_EACH (remark, &graded->submission.notes)
            buf_printf(&note, "Note:    %s\n", *remark);
        if (graded->result.verdict == VERDICT_CE)
            add_block(&note, graded->result.language ? "The compiler says:" : "The judge says:",
                      graded->result.message);
        else if (graded->result.failed_case != NO_CASE && graded->result.verdict != VERDICT_JE)
            add_failure(&note, grading, graded);
        utf8_escape(&escaped, buf_view(&note), true);
        Error *failure =
            written ? err : &later; /* One student's note must not cost the others theirs. */
        written &= folder_make(parent, failure) && file_replace(path, buf_view(&escaped), failure);
        strings_add(&taken, path);
    }
    return written;
}
