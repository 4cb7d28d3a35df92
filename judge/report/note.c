#include "report/note.h"

#include "base/unicode.h"
#include "grade/grading/exhibits.h"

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
    const Scheme *scheme = &grading->scheme;

    buf_printf(note, "%s: %s\n\n", grading->problem, submission_title(&graded->submission));
    buf_printf(note, "Verdict: %s (%s)\n", verdict_title(graded->result.verdict),
               verdict_code(graded->result.verdict));
    buf_printf(note, "Passed:  %zu of %zu cases\n", graded->result.passed, scheme->cases.count);
    if (graded->result.fault) {
        buf_append(note, str("\nThe judge itself failed on this submission, so it has no score "
                             "yet. That is not your fault.\n"));
        return;
    }
    buf_printf(note, "Score:   %.10g of %.10g\n",
               rounded_mark(scheme_score(scheme, graded->result.outcomes)),
               rounded_mark(scheme_most(scheme)));
    for (size_t i = 0; i < scheme->groups.count; i++)
        buf_printf(note, "    %s: %.10g of %.10g\n", scheme->groups.items[i].name,
                   rounded_mark(scheme_group_points(scheme, i, graded->result.outcomes)),
                   rounded_mark(scheme->groups.items[i].points));
}

static void add_example(Buf *note, const Grading *grading, const Example *example, Verdict verdict)
{
    bool has_texts = grading->kind->has_output && (*example->expected || *example->output);

    if (*example->input || has_texts)
        add_block(note, "It fails on this input:", example->input);
    if (has_texts)
        add_block(note, "A right answer is:", example->expected);
    if (has_texts && verdict == VERDICT_WA)
        add_block(note, "Your program printed:", example->output);
    add_block(note, "The judge says:", example->message);
}

static void add_failure(Buf *note, const Grading *grading, const Assessment *graded)
{
    const Feedback *feedback = &graded->feedback;
    const Scheme *scheme = &grading->scheme;
    const CaseFailure *shown = NULL;
    AUTO(Buf) list = {0};

    FOR_EACH (failure, &graded->result.failures) {
        const char *name = scheme->cases.items[failure->index];
        const char *message = failure->team_message ? failure->team_message : failure->message;
        if (!case_is_public(&scheme->groups, name) ||
            graded->result.outcomes[failure->index].verdict == VERDICT_JE)
            continue;
        buf_printf(&list, "%s: %.*s\n", name, (int)strcspn(message, "\n"), message);
        shown = shown ? shown : failure;
    }
    if (feedback->diagnosis.name)
        buf_printf(note, "\nYour program behaves like a known mistake, %s.\n%s%s\n",
                   feedback->diagnosis.name, *feedback->diagnosis.hint ? "Hint: " : "",
                   feedback->diagnosis.hint);
    if (feedback->cause)
        add_block(note, "Where to look:", feedback->cause);
    if (feedback->fix)
        add_block(note, "What to change:", feedback->fix);
    if (feedback->guess)
        add_block(note, "What might help:", feedback->guess);
    if (feedback->example.input)
        add_example(note, grading, &feedback->example, graded->result.verdict);
    else if (shown)
        add_example(note, grading,
                    &(Example){(char *)grading_input(grading, graded, shown), shown->expected,
                               shown->printed,
                               shown->team_message ? shown->team_message : shown->message, NULL},
                    graded->result.outcomes[shown->index].verdict);
    else
        buf_append(note, str("\nThe case that it fails is secret, and there is no small example to "
                             "show instead.\n"));
    if (shown)
        add_block(note, "The public cases that it fails:", buf_text(&list));
}

char *note_for(const ClassResults *results, const StudentResults *student)
{
    AUTO(Text) title = class_title(results, ", ");
    AUTO(Buf) note = {0};
    Buf escaped = {0};
    double score;

    if (results->problems->count > 1)
        buf_printf(&note, "%s: %s\n", title, submission_title(student->who));
    if (note.length && student_score(results, student, ALL_PROBLEMS, &score))
        buf_printf(&note, "\nTotal:   %.10g of %.10g\n", rounded_mark(score),
                   rounded_mark(class_most(results, ALL_PROBLEMS)));
    for (size_t i = 0; i < results->problems->count; i++) {
        const Assessment *graded = student->answers[i].best;
        if (!graded)
            continue;
        buf_append(&note, str(note.length ? "\n----------\n\n" : ""));
        add_summary(&note, &results->problems->items[i], graded);
        FOR_EACH (remark, &graded->submission.notes)
            buf_printf(&note, "Note:    %s\n", *remark);
        if (graded->result.verdict == VERDICT_CE)
            add_block(&note, graded->result.language ? "The compiler says:" : "The judge says:",
                      result_authors_message(&graded->result));
        else if (graded->result.failed_case != NO_CASE && graded->result.verdict != VERDICT_JE)
            add_failure(&note, &results->problems->items[i], graded);
    }
    utf8_escape(&escaped, buf_view(&note), true);
    return buf_take(&escaped);
}
