/* A suite for each submission and a test for each case. */
#include "report/grading_junit.h"

#include "base/clock.h"
#include "report/markup.h"

#include <stdio.h>

static void write_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    markup_write_text(out, str(value));
    fputc('"', out);
}

static void write_test(FILE *out, const char *suite, const char *name, Outcome outcome,
                       const char *details)
{
    const char *element = outcome.verdict == VERDICT_JE ? "error" : "failure";

    fputs("    <testcase", out);
    write_attribute(out, "classname", suite);
    write_attribute(out, "name", name);
    fprintf(out, " time=\"%.6f\"", to_seconds(outcome.cpu));
    if (!verdict_fails(outcome.verdict)) {
        fputs(outcome.verdict == VERDICT_SK ? "><skipped/></testcase>\n" : "/>\n", out);
        return;
    }
    fprintf(out, "><%s type=\"%s\" message=\"%s\">", element, verdict_code(outcome.verdict),
            verdict_title(outcome.verdict));
    markup_write_text(out, str(details));
    fprintf(out, "</%s></testcase>\n", element);
}

typedef struct {
    size_t tests, failures, errors, skipped;
} Counts;

/* One that never ran has one test, its build. */
static bool was_built(const Assessment *graded)
{
    return graded->result.verdict == VERDICT_AC || graded->result.failed_case != NO_CASE;
}

static void count_tests(Counts *counts, const Grading *grading, const Assessment *graded)
{
    for (size_t i = 0; i < (was_built(graded) ? grading->scheme.cases.count : 1); i++) {
        Verdict verdict =
            was_built(graded) ? graded->result.outcomes[i].verdict : graded->result.verdict;
        counts->tests++;
        counts->errors += verdict == VERDICT_JE;
        counts->failures += verdict_fails(verdict) && verdict != VERDICT_JE;
        counts->skipped += verdict == VERDICT_SK;
    }
}

static void open_suite(FILE *out, const char *element, const char *name, Counts counts)
{
    fputs(element, out);
    write_attribute(out, "name", name);
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n", counts.tests,
            counts.failures, counts.errors, counts.skipped);
}
static void write_suite(FILE *out, const Grading *grading, const Assessment *graded,
                        const char *name)
{
    const SubmissionResult *result = &graded->result;
    Counts counts = {0};

    count_tests(&counts, grading, graded);
    open_suite(out, "  <testsuite", name, counts);
    if (!was_built(graded))
        write_test(out, name, "build", (Outcome){.verdict = result->verdict}, result->message);
    for (size_t i = 0; was_built(graded) && i < grading->scheme.cases.count; i++) {
        const CaseFailure *failure = result_failure(result, i);
        write_test(out, name, grading->scheme.cases.items[i], result->outcomes[i],
                   failure ? failure->message : NULL);
    }
    AUTO(Text) withheld = grading_describe_withheld(grading);
    if (withheld)
        fprintf(out, "    <system-out>%s</system-out>\n", withheld);
    fputs("  </testsuite>\n", out);
}

void grading_write_junit(FILE *out, const ClassResults *results)
{
    AUTO(Text) title = class_title(results, ", ");
    Counts total = {0};

    FOR_EACH (grading, results->problems)
        FOR_EACH (graded, &grading->assessments)
            count_tests(&total, grading, graded);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
    open_suite(out, "<testsuites", title, total);
    FOR_EACH (grading, results->problems)
        FOR_EACH (graded, &grading->assessments) {
            AUTO(Text) name = text_format("%s: %s", grading->problem, graded->submission.path);
            write_suite(out, grading, graded,
                        results->problems->count > 1 ? name : graded->submission.path);
        }
    fputs("</testsuites>\n", out);
}
