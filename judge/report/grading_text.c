#include "report/grading_text.h"

#include "base/shell.h"
#include "grade/grading/exhibits.h"
#include "grade/results/behaviour.h"
#include "report/note.h"
#include "report/table.h"
#include "report/words.h"
#include "workspace/config/values.h"

enum { SHOWN_LINES = 8, COMPLAINT_LINES = 20 };

/* The folder that all the paths lie in, with its slash; a long one is said once, above the table.
 */
static size_t shared_prefix(const Assessments *assessments)
{
    const char *first = assessments->items[0].submission.path;
    size_t length = assessments->count > 1 ? strlen(first) : 0;

    FOR_EACH (graded, assessments)
        while (length &&
               (first[length - 1] != '/' || strncmp(first, graded->submission.path, length) != 0 ||
                !graded->submission.path[length]))
            length--;
    return length;
}

/* Without groups, a score says no more than the verdict, unless a checker gave part marks. */
static bool shows_scores(const Grading *grading)
{
    FOR_EACH (graded, &grading->assessments)
        if (graded->result.verdict != VERDICT_AC &&
            scheme_score(&grading->scheme, graded->result.outcomes) > 0)
            return true;
    return grading->scheme.groups.count;
}

static void add_row(Table *table, const Grading *grading, const Assessment *graded, size_t prefix,
                    bool scored)
{
    const Student *student = &graded->submission.student;
    Outcome peak = result_peak(&graded->result);
    AUTO(Text) time = format_duration(peak.cpu);
    AUTO(Text) memory = format_bytes(peak.memory_kib * KIB);

    table_add(table, verdict_style(graded->result.verdict), "%s",
              verdict_code(graded->result.verdict));
    if (scored && graded->result.fault)
        table_add(table, STYLE_BOLD, "-");
    else if (scored)
        table_add(table, STYLE_BOLD, "%.10g",
                  rounded_mark(scheme_score(&grading->scheme, graded->result.outcomes)));
    table_add(table, STYLE_PLAIN, "%zu/%zu", graded->result.passed, grading->scheme.cases.count);
    table_add(table, STYLE_PLAIN, "%s", peak.wall ? time : "-");
    table_add(table, STYLE_PLAIN, "%s", peak.wall ? memory : "-");
    if (student->id && student->name && strcmp(student->id, student->name) != 0)
        table_add(table, STYLE_PLAIN, "%s (%s)%s", student->name, student->id,
                  student->late ? ", late" : "");
    else
        table_add(table, STYLE_PLAIN, "%s", graded->submission.path + prefix);
    if (graded->feedback.diagnosis.name)
        table_add(table, STYLE_CYAN, "like %s", graded->feedback.diagnosis.name);
    else
        table_add(table, STYLE_YELLOW, "%s", graded->result.language ? "" : "nothing to grade");
}

static void print_table(const Grading *grading)
{
    size_t prefix = shared_prefix(&grading->assessments);
    bool scored = shows_scores(grading);
    AUTO(Table) table = {0};

    if (scored)
        table_head(&table, "lrrrrll", "Verdict|Score|Passed|Time|Memory");
    else
        table_head(&table, "lrrrll", "Verdict|Passed|Time|Memory");
    table_add(&table, STYLE_DIM, "%s%.*s", prefix ? "In " : "Submission", (int)prefix,
              grading->assessments.items[0].submission.path);
    table_add(&table, STYLE_DIM, "%s", "");
    FOR_EACH (graded, &grading->assessments)
        add_row(&table, grading, graded, prefix, scored);
    table_print(&table);
}

static void print_text(const char *label, const char *text)
{
    Str rest = str(text), first = {0};

    str_split(&rest, '\n', &first);
    paint(STYLE_DIM, "    %-9s", label);
    if (!first.length)
        paint(STYLE_DIM, "%s\n", rest.length ? "" : " (nothing)");
    say_block(STYLE_PLAIN, " ", first, 1);
    say_block(STYLE_PLAIN, "              ", rest, SHOWN_LINES - 1);
}

static void print_failure(const Grading *grading, const Assessment *graded)
{
    const char *failed = graded->result.failed_case == NO_CASE
                             ? NULL
                             : grading->scheme.cases.items[graded->result.failed_case];

    paint(verdict_style(graded->result.verdict), "%s", verdict_title(graded->result.verdict));
    say(": ");
    paint(STYLE_BOLD, "%s", graded->submission.path);
    say("%s%s\n", failed ? " on " : "", failed ? failed : "");
    say_block(STYLE_PLAIN, "    ", str(graded->result.message), COMPLAINT_LINES);
    if (failed) {
        AUTO(Text) path = shell_quote_path(graded->submission.operand);
        const Submission *submission = &graded->submission;
        const CaseFailure *failure = graded->result.failures.items;
        const char *input = grading_input(grading, graded, failure);
        AUTO(Text) name = shell_quote(failed);
        AUTO(Text) who =
            shell_quote(submission->student.id ? submission->student.id : submission->path);
        bool is_in_class = strcmp(submission->operand, submission->path) != 0;
        bool has_texts = *failure->expected || *failure->printed;
        if (*input || has_texts)
            print_text("input", input);
        if (graded->result.verdict == VERDICT_WA && has_texts &&
            needs_both_texts(grading->kind, grading->has_checker, str(failure->expected),
                             str(failure->printed))) {
            print_text("expected", failure->expected);
            print_text("printed", failure->printed);
        }
        say_block(STYLE_YELLOW, "    ", str(graded->feedback.explanation), 2 * COMPLAINT_LINES);
        say_diagnosis("    ", &graded->feedback.diagnosis, grading->noun);
        paint(STYLE_DIM, "    Reproduce:");
        say(" %s %s%s%s%s --case %s\n", grading->command, path, is_in_class ? " --student " : "",
            is_in_class ? who : "",
            submission_would_pass_as_own(&graded->submission) ? " --one-student" : "", name);
    }
    say("\n");
}

static void print_behaviour(const Grading *grading, const Behaviour *group)
{
    enum { SHOWN_NAMES = 5 };
    const Assessment *first = group->first;
    const Example *example = &first->feedback.example;
    size_t named = 0;

    paint(STYLE_BOLD, "%s submissions fail alike", GROUPED(group->size));
    say(" (%s)", verdict_code(first->result.verdict));
    FOR_EACH (graded, &grading->assessments)
        if (graded->feedback.behaviour &&
            !strcmp(graded->feedback.behaviour, first->feedback.behaviour) && named++ < SHOWN_NAMES)
            say("%s %s", named > 1 ? "," : ":", submission_title(&graded->submission));
    say("%s\n", named > SHOWN_NAMES ? " and others" : "");
    print_text("input", example->input
                            ? example->input
                            : grading_input(grading, first, first->result.failures.items));
    say_block(STYLE_PLAIN, "    ", str(example->input ? example->message : first->result.message),
              SHOWN_LINES);
    say("\n");
}

static void print_totals(const Grading *grading)
{
    size_t counts[VERDICT_COUNT] = {0}, total = grading->assessments.count;
    AUTO(Text) time = format_duration(grading->time);
    const char *separator = ": ";

    FOR_EACH (graded, &grading->assessments)
        counts[graded->result.verdict]++;
    say("\n%s submission%s%s%s", GROUPED(total), PLURAL(total), grading->time ? " in " : "",
        grading->time ? time : "");
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (!counts[verdict])
            continue;
        say("%s", separator);
        paint(verdict_style(verdict), "%s %s", GROUPED(counts[verdict]), verdict_code(verdict));
        separator = ", ";
    }
    say("\n");
}

/* The table comes last, so that it is what stays on the screen. */
void grading_print_text(const Grading *grading)
{
    AUTO(Behaviours) groups = behaviours_list(&grading->assessments);

    FOR_EACH (graded, &grading->assessments)
        if (graded->result.verdict != VERDICT_AC)
            print_failure(grading, graded);
    FOR_EACH (group, &groups)
        if (group->size > 1)
            print_behaviour(grading, group);
    FOR_EACH (graded, &grading->assessments)
        FOR_EACH (note, &graded->submission.notes)
            paint(STYLE_DIM, "%s: %s\n", submission_title(&graded->submission), *note);
    say_heading(grading->problem, grading->time_limit, grading->memory_limit, &grading->layers,
                grading->scheme.cases.count);
    print_table(grading);
    print_totals(grading);
}
