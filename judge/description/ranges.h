/* What values the rules still allow, as an interval for each variable.
 *
 * An expression's interval follows from its operands'. Going back down, the interval that it must
 * lie in narrows theirs. Repeating that over the rules is the HC4 method. It may leave values that
 * do not work, and never removes one that does. The rules of a scope that may have no rows bind
 * nothing outside it: if they cannot hold, its count is narrowed to zero instead. */
#pragma once

#include "description/evaluate.h"

typedef struct {
    const Description *description;
    Interval *values;
    /* While an instance is being filled: its current row, which is of the scope `active`, and the
     * variables of the scopes that are finished. Else NULL and NONE. */
    Evaluator *evaluator;
    int active;
    Mask finished;
    bool is_any_row;     /* The intervals are to hold for each of the active scope's rows here. */
    bool ignores_counts; /* That a count is not negative. */
    int least_depth;     /* Of the variables that may be narrowed. */
    bool has_changed, is_vacuous;
    const Expression *watched; /* Narrowing stops here, and `allowed` gets the interval. */
    Interval allowed;
    const Rule *culprit; /* The last that could not hold. */
    Mask emptied;        /* The scopes that can have no rows. */
    /* If not NULL, `values` are those of just one row of `singled_out` and of the scopes around it,
     * and these hold for the other rows. */
    const Interval *others;
    int singled_out;
} Ranges;

Interval range_of(Ranges *ranges, const Expression *expression);
/* False if the expression cannot lie in the interval. */
bool range_narrow(Ranges *ranges, const Expression *expression, Interval interval);
bool ranges_obey(Ranges *ranges, const Rule *rule);
/* Once through the rules of the scope and of all within it. */
bool ranges_sweep(Ranges *ranges, int scope);

/* Rules such as x < y < x narrow by one in each sweep, so sweeps are repeated only so often. */
enum { MOST_SWEEPS = 12 };

static inline bool is_point(Interval interval)
{
    return interval.low == interval.high;
}
