#include "search/engine/budget.h"

#include "base/interrupt.h"
#include "search/engine/tuning.h"

#include <signal.h>

Budget budget_on_clock(int64_t (*now)(void), int64_t time)
{
    int64_t start = now();

    return time ? (Budget){now, start + time, start + time + OVERTIME}
                : (Budget){now, INT64_MAX, INT64_MAX};
}

Budget budget_of(int64_t time)
{
    return budget_on_clock(clock_now, time);
}

bool budget_is_endless(Budget budget)
{
    return budget.end == INT64_MAX;
}

int64_t budget_left(Budget budget)
{
    int64_t left = budget.end - budget.now();

    return MAX(left, 0);
}

bool budget_is_spent(Budget budget)
{
    return !budget_left(budget) || interrupt_pending();
}

Budget budget_part(Budget whole, int64_t most)
{
    if (most && most < budget_left(whole))
        whole.end = whole.now() + most;
    return whole;
}

Budget budget_share(Budget whole, double share)
{
    if (budget_is_endless(whole))
        return whole;
    int64_t left = budget_left(whole), spared = left - (int64_t)(share * (double)left);
    whole.end -= spared;
    whole.cutoff = MIN(whole.cutoff, whole.end + (int64_t)(share * OVERTIME));
    return whole;
}

Budget budget_less(Budget whole, int64_t reserve)
{
    if (whole.cutoff != INT64_MAX)
        whole.cutoff -= reserve;
    if (!budget_is_endless(whole))
        whole.end -= reserve;
    return whole;
}

Budget budget_for_wrapping_up(Budget whole)
{
    if (whole.cutoff != INT64_MAX)
        whole.end = MAX(whole.end, whole.cutoff - OVERTIME / 2);
    return whole;
}

Budget budget_after_compiling(Budget whole)
{
    if (budget_left(whole) >= TIME_AFTER_COMPILING / 5)
        return whole;
    whole.end = whole.now() + TIME_AFTER_COMPILING;
    whole.cutoff = MAX(whole.cutoff, whole.end + OVERTIME / 2);
    return whole;
}

int64_t budget_enforce(Budget budget)
{
    int64_t outer = interrupt_deadline();

    interrupt_set_deadline(MIN(outer, budget.cutoff));
    return outer;
}

bool budget_lift(int64_t enforced)
{
    bool has_come = interrupt_pending() == SIGALRM;

    interrupt_set_deadline(enforced);
    return has_come;
}

bool budget_lift_or_fail(int64_t enforced, bool succeeded, const char *activity, Error *err)
{
    if (budget_lift(enforced) && !succeeded)
        return error_usage(err, "the time ran out while %s; give a longer --time", activity);
    return succeeded;
}
