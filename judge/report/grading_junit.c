/* A suite for each submission and a test for each case. */
#include "base/clock.h"
#include "base/unicode.h"
#include "report/grading.h"

static void write_text(FILE *out, const char *text)
{
    AUTO(Buf) clean = {0};

    utf8_escape(&clean, str(text), true);
    for (const char *at = buf_text(&clean); *at; at++) {
        /* XML has no U+FFFE or U+FFFF either. */
        bool forbidden =
            text_starts_with(at, "\xEF\xBF\xBE") || text_starts_with(at, "\xEF\xBF\xBF");
        if (forbidden)
            at += 2;
        if (forbidden || strchr("<>&\"'\n\t", *at))
            fprintf(out, "&#%d;", forbidden ? 0xFFFD : *at);
        else
            fputc(*at, out);
    }
}

static void write_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    write_text(out, value);
    fputc('"', out);
}

static void write_test(FILE *out, const Submission *submission, const char *name, Outcome outcome,
                       const char *details)
{
    const char *element = outcome.verdict == VERDICT_JE ? "error" : "failure";

    fputs("    <testcase", out);
    write_attribute(out, "classname", submission->path);
    write_attribute(out, "name", name);
    fprintf(out, " time=\"%.6f\"", to_seconds(outcome.cpu));
    if (!verdict_fails(outcome.verdict)) {
        fputs(outcome.verdict == VERDICT_SK ? "><skipped/></testcase>\n" : "/>\n", out);
        return;
    }
    fprintf(out, "><%s type=\"%s\" message=\"%s\">", element, verdict_code(outcome.verdict),
            verdict_title(outcome.verdict));
    write_text(out, details);
    fprintf(out, "</%s></testcase>\n", element);
}

typedef struct {
    size_t tests, failures, errors, skipped;
} Counts;

/* One that never ran has one test, its build. */
static bool was_built(const Submission *submission)
{
    return submission->verdict == VERDICT_AC || submission->failed_case != NO_CASE;
}

static void count_tests(Counts *counts, const Grading *grading, const Submission *submission)
{
    for (size_t i = 0; i < (was_built(submission) ? grading->cases->cases.count : 1); i++) {
        Verdict verdict =
            was_built(submission) ? submission->outcomes[i].verdict : submission->verdict;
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

void grading_write_junit(FILE *out, const Grading *grading)
{
    Counts total = {0};

    FOR_EACH (submission, grading->submissions)
        count_tests(&total, grading, submission);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", out);
    open_suite(out, "<testsuites", grading->problem->name, total);
    FOR_EACH (submission, grading->submissions) {
        Counts counts = {0};
        count_tests(&counts, grading, submission);
        open_suite(out, "  <testsuite", submission->path, counts);
        if (!was_built(submission))
            write_test(out, submission, "build", (Outcome){.verdict = submission->verdict},
                       submission->message);
        for (size_t i = 0; was_built(submission) && i < grading->cases->cases.count; i++)
            write_test(out, submission, grading->cases->cases.items[i].name,
                       submission->outcomes[i],
                       i == submission->failed_case ? submission->message : NULL);
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
}
