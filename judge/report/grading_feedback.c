/* Notes for students. Nothing here comes from a secret case: not its name, its texts, or what the
 * program printed on it. */
#include "base/unicode.h"
#include "grading/best_program.h"
#include "report/grading.h"

static void add_block(Buf *note, const char *title, const char *text)
{
    buf_printf(note, "\n%s\n\n", title);
    if (!*text)
        buf_append(note, str("    (nothing)\n"));
    for (Str rest = str(text), line; str_split(&rest, '\n', &line);)
        buf_printf(note, "    %.*s\n", STR_ARGS(line));
}

static void add_summary(Buf *note, const Grading *grading, const Submission *submission)
{
    buf_printf(note, "%s: %s\n\n", grading->problem->name, submission_title(submission));
    buf_printf(note, "Verdict: %s (%s)\n", verdict_title(submission->verdict),
               verdict_code(submission->verdict));
    buf_printf(note, "Passed:  %zu of %zu cases\n", submission->passed,
               grading->cases->cases.count);
    if (submission->fault) {
        buf_append(note, str("\nThe judge itself failed on this submission, so it has no score "
                             "yet. That is not your fault.\n"));
        return;
    }
    buf_printf(note, "Score:   %.10g of %.10g\n",
               scheme_score(grading->scheme, submission->outcomes), scheme_most(grading->scheme));
    for (size_t i = 0; i < grading->problem->groups.count; i++)
        buf_printf(note, "    %s: %.6g of %.6g\n", grading->problem->groups.items[i].name,
                   scheme_group_points(grading->scheme, i, submission->outcomes),
                   grading->problem->groups.items[i].points);
}

static void add_failure(Buf *note, const Grading *grading, const Submission *submission)
{
    const char *name = grading->cases->cases.items[submission->failed_case].name;
    const Example stored = {submission->input, submission->expected, submission->output,
                            submission->message, NULL};
    const Example *example = submission->example.input                ? &submission->example
                             : case_is_public(grading->problem, name) ? &stored
                                                                      : NULL;

    if (submission->diagnosis.name)
        buf_printf(note, "\nYour program behaves like a known mistake, %s.\n%s%s\n",
                   submission->diagnosis.name, *submission->diagnosis.hint ? "Hint: " : "",
                   submission->diagnosis.hint);
    if (!example) {
        buf_append(note, str("\nThe case that it fails is secret, and there is no small example to "
                             "show instead.\n"));
        return;
    }
    add_block(note, "It fails on this input:", example->input);
    if (grading->problem->kind->has_output)
        add_block(note, "A right answer is:", example->expected);
    if (submission->verdict == VERDICT_WA && grading->problem->kind->has_output)
        add_block(note, "Your program printed:", example->output);
    add_block(note, "The judge says:", example->message);
}

/* Beside where the student's files were in the download, which is where Moodle looks. */
static char *note_path(const char *folder, const Submission *submission, const Strings *taken)
{
    AUTO(Text) flat = text_replace(submission->path + strspn(submission->path, "./"), "/", "_");
    const char *prefix = submission->student.prefix;
    bool usable = prefix && prefix[0] != '/' && !strstr(prefix, "../");
    AUTO(Text) start = usable ? text_copy(prefix)
                              : text_format("%s.", flat + strlen(flat) - MIN(strlen(flat), 200));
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

    for (size_t i = 0; i < grading->submissions->count;) {
        const Submission *submission = next_best(grading->submissions, grading->scheme, &i);
        AUTO(Text) path = note_path(folder, submission, &taken);
        AUTO(Text) parent = path_parent(path);
        AUTO(Buf) note = {0};
        AUTO(Buf) escaped = {0};
        add_summary(&note, grading, submission);
        FOR_EACH (remark, &submission->notes)
            buf_printf(&note, "Note:    %s\n", *remark);
        if (submission->verdict == VERDICT_CE)
            add_block(&note, submission->language ? "The compiler says:" : "The judge says:",
                      submission->message);
        else if (submission->failed_case != NO_CASE && submission->verdict != VERDICT_JE)
            add_failure(&note, grading, submission);
        utf8_escape(&escaped, buf_view(&note), true);
        if (!folder_make(parent, err) || !file_replace(path, buf_view(&escaped), err))
            return false;
        strings_add(&taken, path);
    }
    return true;
}
