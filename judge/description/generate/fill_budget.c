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

/* The alternative of a `one of` that a sum runs over, or NONE. */
static int branch_of(const Description *description, const Expression *sum)
{
    for (; sum->op == OP_SUM; sum = sum->a)
        if (description->scopes[sum->over].kind == SCOPE_BRANCH)
            return sum->over;
    return NONE;
}

/* Of a total such as sum(len(s)) + sum(len(t)): how many lines the alternatives from `first` on
 * have in the current row of `outer`. The later ones have no rows yet, but the choices are made. */
static Wide lines_from(const Filler *filler, const Expression *total, int first, int outer)
{
    const Description *description = filler->description;

    if (total->op == OP_ADD)
        return lines_from(filler, total->a, first, outer) +
               lines_from(filler, total->b, first, outer);
    int branch = branch_of(description, total), parent = description->scopes[first].parent;
    if (branch < first || description->scopes[branch].parent != parent || total->scope != outer)
        return 0;
    AUTO(Evaluator) evaluator = {.instance = filler->instance};
    Wide lines = 0;
    for (Span rows =
             instance_within(filler->instance, parent, outer, filler->evaluator.rows[outer]);
         rows.first < rows.end; rows.first++) {
        evaluator_move(&evaluator, parent, rows.first);
        lines += evaluate(&evaluator, description->scopes[branch].count);
    }
    return lines;
}

/* Alternatives that add up to one limit share it by their numbers of lines. The first would
 * otherwise leave nothing, since intervals cannot tell that the others have any. */
static Interval share_among_alternatives(const Filler *filler, const LimitedSum *budget,
                                         Interval total)
{
    const Expression *test = budget->rule->test;
    int own = branch_of(filler->description, budget->sum), outer = budget->sum->scope;

    if (own == NONE || (test->op != OP_AT_MOST && test->op != OP_LESS) || test->a->op != OP_ADD ||
        total.high <= 0 || total.high > INT64_MAX)
        return total;
    Wide lines = lines_from(filler, budget->sum, own, outer),
         all = lines_from(filler, test->a, own, outer);
    if (all > lines)
        total.high = MAX(total.low, total.high * lines / all);
    return total;
}

/* At the first row of a sum. The hull gives a term's range only if it holds for all the sum's rows.
 */
static Spending start_spending(Filler *filler, const LimitedSum *budget)
{
    const int scope = filler->ranges.active, outer = budget->sum->scope,
              outer_row = filler->evaluator.rows[outer];
    Spending spending = {
        .outer_row = outer_row + 1,
        .last_row = instance_within(filler->instance, scope, outer, outer_row).end - 1,
        .total = share_among_alternatives(filler, budget, filler_allowed_total(filler, budget))};

    memcpy(filler->values, filler->hull,
           (size_t)filler->description->variable_count * sizeof(Interval));
    filler->ranges.is_any_row = true;
    spending.term = scope_within(filler->description, outer, filler->plan->scopes[scope].context)
                        ? range_of(&filler->ranges, budget->term)
                        : filler_static_range(filler, budget->term);
    filler->ranges.is_any_row = false;
    if (filler->holds_back && spending.total.high > 0) {
        Wide least =
            wide_multiply(spending.last_row + 1 - filler->evaluator.rows[scope], spending.term.low);
        spending.total.high = wide_clamp(MAX(least, spending.total.high / 4 * 3), spending.total);
    }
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
