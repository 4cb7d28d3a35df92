#include "config/values.h"
#include "grading/matrix.h"
#include "report/grading.h"
#include "report/table.h"

enum { SHOWN_LINES = 8, COMPLAINT_LINES = 20 };

/* The folder that all the paths lie in, with its slash; a long one is said once, above the table.
 */
static size_t shared_prefix(const Submissions *submissions)
{
    const char *first = submissions->items[0].path;
    size_t length = submissions->count > 1 ? strlen(first) : 0;

    FOR_EACH (submission, submissions)
        while (length &&
               (first[length - 1] != '/' || strncmp(first, submission->path, length) != 0 ||
                !submission->path[length]))
            length--;
    return length;
}

static void add_row(Table *table, const Grading *grading, const Submission *submission,
                    size_t prefix)
{
    const Student *student = &submission->student;
    Outcome peak = submission_peak(submission, grading->cases->cases.count);
    AUTO(Text) time = format_duration(peak.cpu);
    AUTO(Text) memory = format_bytes(peak.memory_kib * KIB);

    table_add(table, verdict_style(submission->verdict), "%s", verdict_code(submission->verdict));
    if (grading->problem->groups.count && submission->fault)
        table_add(table, STYLE_BOLD, "-");
    else if (grading->problem->groups.count)
        table_add(table, STYLE_BOLD, "%.6g", scheme_score(grading->scheme, submission->outcomes));
    table_add(table, STYLE_PLAIN, "%zu/%zu", submission->passed, grading->cases->cases.count);
    table_add(table, STYLE_PLAIN, "%s", peak.wall ? time : "-");
    table_add(table, STYLE_PLAIN, "%s", peak.wall ? memory : "-");
    if (student->id && student->name && strcmp(student->id, student->name) != 0)
        table_add(table, STYLE_PLAIN, "%s (%s)%s", student->name, student->id,
                  student->late ? ", late" : "");
    else
        table_add(table, STYLE_PLAIN, "%s", submission->path + prefix);
    if (submission->diagnosis.name)
        table_add(table, STYLE_CYAN, "like %s", submission->diagnosis.name);
    else
        table_add(table, STYLE_YELLOW, "%s", submission->language ? "" : "nothing to grade");
}

static void print_table(const Grading *grading)
{
    size_t prefix = shared_prefix(grading->submissions);
    AUTO(Table) table = {0};

    if (grading->problem->groups.count)
        table_head(&table, "lrrrrll", "Verdict|Score|Passed|Time|Memory");
    else
        table_head(&table, "lrrrll", "Verdict|Passed|Time|Memory");
    table_add(&table, STYLE_DIM, "%s%.*s", prefix ? "In " : "Submission", (int)prefix,
              grading->submissions->items[0].path);
    table_add(&table, STYLE_DIM, "%s", "");
    FOR_EACH (submission, grading->submissions)
        add_row(&table, grading, submission, prefix);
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

static void print_failure(const Grading *grading, const Submission *submission)
{
    const StoredCase *failed = submission->failed_case == NO_CASE
                                   ? NULL
                                   : &grading->cases->cases.items[submission->failed_case];

    paint(verdict_style(submission->verdict), "%s", verdict_title(submission->verdict));
    say(": ");
    paint(STYLE_BOLD, "%s", submission->path);
    say("%s%s\n", failed ? " on " : "", failed ? failed->name : "");
    say_block(STYLE_PLAIN, "    ", str(submission->message), COMPLAINT_LINES);
    if (failed) {
        AUTO(Text) operand =
            text_format("%s%s", submission->path[0] == '-' ? "./" : "", submission->path);
        if (submission->helpers.count) /* Only its class's path leads to the same files. */
            operand[(submission->path[0] == '-' ? 2 : 0) + submission->class_length] = '\0';
        /* What is inside a zip has no path of its own. */
        char *inside = strcasestr(operand, ".zip/");
        if (inside && !path_exists(operand))
            inside[strlen(".zip")] = '\0';
        AUTO(Text) path = shell_quote(operand);
        AUTO(Text) name = shell_quote(failed->name);
        print_text("input", submission->input);
        if (submission->verdict == VERDICT_WA &&
            needs_both_texts(grading->problem, str(submission->expected),
                             str(submission->output))) {
            print_text("expected", submission->expected);
            print_text("printed", submission->output);
        }
        say_block(STYLE_YELLOW, "    ", str(submission->explanation), COMPLAINT_LINES);
        say_diagnosis("    ", &submission->diagnosis, grading->problem->noun);
        paint(STYLE_DIM, "    Reproduce:");
        say(" %s %s --case %s\n", grading->command, path, name);
    }
    say("\n");
}

static void print_totals(const Grading *grading)
{
    size_t counts[VERDICT_COUNT] = {0}, total = grading->submissions->count;
    AUTO(Text) time = format_duration(grading->time);
    const char *separator = ": ";

    FOR_EACH (submission, grading->submissions)
        counts[submission->verdict]++;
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
    FOR_EACH (submission, grading->submissions)
        if (submission->verdict != VERDICT_AC)
            print_failure(grading, submission);
    FOR_EACH (submission, grading->submissions)
        FOR_EACH (note, &submission->notes)
            paint(STYLE_DIM, "%s: %s\n", submission_title(submission), *note);
    say_heading(grading->problem, grading->layers, grading->cases->cases.count);
    print_table(grading);
    print_totals(grading);
}
