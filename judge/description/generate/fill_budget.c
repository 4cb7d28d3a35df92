#include "description/generate/fill_budget.h"

#include "description/arithmetic.h"

/* Half as much again as an even share, so that rows differ and the sum is still used up. A count's
 * share is mostly below 1, and is rounded at random. */
static Wide fair_share(Filler *filler, const LimitedSum *budget, Wide left, Wide rows)
{
    if (budget->term->op >= OP_LESS && left < rows)
        return (left * 3 / 2 + filler_draw(filler, (Interval){0, rows - 1})) / rows;
    return left / rows * 3 / 2;
}

/* At the first row of a sum. The hull gives a term's range only if it holds for all the sum's rows.
 */
static Spending start_spending(Filler *filler, const LimitedSum *budget)
{
    const int scope = filler->ranges.active, outer = budget->sum->scope,
              outer_row = filler->evaluator.rows[outer];
    Spending spending = {.outer_row = outer_row + 1,
                         .last_row =
                             instance_within(filler->instance, scope, outer, outer_row).end - 1,
                         .total = filler_allowed_total(filler, budget)};

    memcpy(filler->values, filler->hull,
           (size_t)filler->description->variable_count * sizeof(Interval));
    filler->ranges.is_any_row = true;
    spending.term = scope_within(filler->description, outer, filler->plan->scopes[scope].context)
                        ? range_of(&filler->ranges, budget->term)
                        : filler_static_range(filler, budget->term);
    filler->ranges.is_any_row = false;
    return spending;
}

void budget_allow_row(Filler *filler, const LimitedSum *budget, Spending *spending, bool is_fair)
{
    if (spending->outer_row != filler->evaluator.rows[budget->sum->scope] + 1)
        *spending = start_spending(filler, budget);
    Wide later = spending->last_row - filler->evaluator.rows[filler->ranges.active];
    Interval left = {spending->total.low - spending->used.high,
                     spending->total.high - spending->used.low};

    spending->allowed =
        (Interval){wide_clamp(left.low - wide_multiply(later, spending->term.high), EVERYTHING),
                   wide_clamp(left.high - wide_multiply(later, spending->term.low), EVERYTHING)};
    if (is_fair && spending->term.low >= 0)
        spending->allowed.high =
            wide_clamp(MAX(spending->term.low, fair_share(filler, budget, left.high, later + 1)),
                       spending->allowed);
}

void budget_spend_row(Filler *filler, const LimitedSum *budget, Spending *spending)
{
    Interval term = range_of(&filler->ranges, budget->term);

    spending->used = (Interval){wide_apply(OP_ADD, spending->used.low, term.low),
                                wide_apply(OP_ADD, spending->used.high, term.high)};
}
