#include "trial/driver.h"

#include <inttypes.h>

static bool all_pass(const DriverRun *run)
{
    FOR_EACH (test, &run->printed)
        if (test->state == TEST_FAILED)
            return false;
    return true;
}

/* The last test also answers for what happens after it. */
static Verdict judge_test(const DriverRun *run, const TestReport *expected, size_t index,
                          Buf *message)
{
    const ReportedTest *wanted = &expected->items[index],
                       *got = test_report_find(&run->printed, wanted);
    AUTO(Text) name =
        *wanted->name ? text_copy(wanted->name) : text_format("test %" PRId64, wanted->number);

    if (got && got->state != TEST_PASSED) {
        buf_printf(message, "%s %s%s%s", name, got->state == TEST_FAILED ? "fails" : "is skipped",
                   *got->details ? ": " : "", got->details);
        return VERDICT_WA;
    }
    if (got && (index + 1 < expected->count ||
                (run->verdict == VERDICT_AC && (run->exited_well || !all_pass(run)))))
        return VERDICT_AC;
    buf_printf(message, got ? "after %s" : "%s gives no result", name);
    if (run->verdict != VERDICT_AC || !run->exited_well)
        buf_printf(message, ": %.*s", STR_ARGS(run->ending));
    return run->verdict != VERDICT_AC ? run->verdict : run->exited_well ? VERDICT_WA : VERDICT_RE;
}

Verdict driver_judge(const DriverRun *run, const TestReport *expected, size_t test, Buf *message)
{
    for (size_t i = 0; i < expected->count; i++) {
        Verdict verdict =
            !test || test == i + 1 ? judge_test(run, expected, i, message) : VERDICT_AC;
        if (verdict != VERDICT_AC)
            return verdict;
    }
    if (test && test <= expected->count)
        return VERDICT_AC;
    buf_append(message, run->verdict == VERDICT_AC ? run->leaks : run->ending);
    return run->verdict == VERDICT_AC && run->leaks.length ? VERDICT_RE : run->verdict;
}
