#include "run/trial/driver.h"

#include <inttypes.h>

static bool has_any(const DriverRun *run, TestState state)
{
    FOR_EACH (test, &run->printed)
        if (test->state == state)
            return true;
    return false;
}

/* A framework exits with the number of its failures. */
static Verdict judge_ending(const DriverRun *run)
{
    if (run->verdict != VERDICT_AC)
        return run->verdict;
    if (!run->exited_well && (run->left_early || !has_any(run, TEST_FAILED)))
        return VERDICT_RE;
    return run->left_early ? VERDICT_WA : VERDICT_AC;
}

bool driver_ended_well(const DriverRun *run)
{
    return judge_ending(run) == VERDICT_AC;
}

/* The last test also answers for what happens after it. */
static Verdict judge_test(const DriverRun *run, const TestReport *expected, size_t index,
                          DriverTelling telling, Buf *message)
{
    const ReportedTest *wanted = &expected->items[index],
                       *got = test_report_find(&run->printed, expected, index);
    AUTO(Text) name =
        *wanted->name ? text_copy(wanted->name) : text_format("test %" PRId64, wanted->number);
    Verdict ending = judge_ending(run);

    if (got && got->state != TEST_PASSED) {
        const char *details =
            got->has_loose_details && !telling.has_loose_details ? "" : got->details;
        buf_printf(message, "%s %s%s%s", name, got->state == TEST_FAILED ? "fails" : "is skipped",
                   *details ? ": " : "", details);
        return VERDICT_WA;
    }
    if (got && (index + 1 < expected->count || ending == VERDICT_AC))
        return VERDICT_AC;
    buf_printf(message, got ? "after %s" : "%s gives no result", name);
    if (ending == VERDICT_AC)
        return VERDICT_WA;
    buf_printf(message, ": %.*s", STR_ARGS(telling.ending));
    return ending;
}

/* Code that leaves at once, or does nothing right, has no leaks either. */
static Verdict judge_leaks(const DriverRun *run, DriverTelling telling, Buf *message)
{
    Verdict ending = judge_ending(run);

    if (ending != VERDICT_AC) {
        buf_append(message, telling.ending);
        return ending;
    }
    if (telling.leaks.length) {
        buf_append(message, telling.leaks);
        return VERDICT_RE;
    }
    if (has_any(run, TEST_PASSED))
        return VERDICT_AC;
    buf_append(message, str("it passes no test, so having no leaks does not count"));
    return VERDICT_WA;
}

Verdict driver_judge(const DriverRun *run, const TestReport *expected, size_t test,
                     DriverTelling telling, Buf *message)
{
    for (size_t i = 0; i < expected->count; i++) {
        Verdict verdict =
            !test || test == i + 1 ? judge_test(run, expected, i, telling, message) : VERDICT_AC;
        if (verdict != VERDICT_AC)
            return verdict;
    }
    return test && test <= expected->count ? VERDICT_AC : judge_leaks(run, telling, message);
}
