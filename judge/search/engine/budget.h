/* One deadline for a whole command, of which each step is given a part. */
#pragma once

#include "base/error.h"

typedef struct {
    int64_t (*now)(void);
    int64_t end;    /* No new work starts after this. INT64_MAX for never. */
    int64_t cutoff; /* Work that is still under way is abandoned then. */
} Budget;

/* From now on. A time of 0 has no end. */
Budget budget_of(int64_t time);
Budget budget_on_clock(int64_t (*now)(void), int64_t time);
bool budget_is_endless(Budget budget);
/* An interrupt spends it too. */
bool budget_is_spent(Budget budget);
int64_t budget_left(Budget budget);

/* It ends after at most that time, if that is not 0. What is under way then may use the rest. */
Budget budget_part(Budget whole, int64_t most);
/* That share of what is left, and it is cut off soon after, so that later steps get theirs. */
Budget budget_share(Budget whole, double share);
/* Both of its times come that much earlier. */
Budget budget_less(Budget whole, int64_t reserve);
/* For making the best of a finding that came late: it reaches into the overtime. */
Budget budget_for_wrapping_up(Budget whole);
/* A compile is not cut short, and leaves a moment for the work that it was for. */
Budget budget_after_compiling(Budget whole);

/* Between these two, the cutoff acts as Ctrl-C does: waits fail, and workers are stopped. Pairs may
 * nest. The second says whether the cutoff has come, and so explains an error. */
int64_t budget_enforce(Budget budget);
bool budget_lift(int64_t enforced);
/* The same after a step that the command cannot do without, and that has `succeeded` or not. The
 * error is then that the time ran out during that activity. */
bool budget_lift_or_fail(int64_t enforced, bool succeeded, const char *activity, Error *err);
