#include "description/generate/congruence.h"

#include "description/arithmetic.h"

static Wide reduced(Wide value, Wide modulus)
{
    return wide_apply(OP_REMAINDER, value, modulus);
}

/* By Euclid's algorithm. Returns their greatest common divisor, and `factor` gets a number that
 * gives it when multiplied by the value. */
static Wide invert(Wide value, Wide modulus, Wide *factor)
{
    Wide next_factor = 0;

    for (*factor = 1; modulus;) {
        Wide quotient = value / modulus, rest = value % modulus,
             rest_factor = *factor - quotient * next_factor;
        value = modulus;
        modulus = rest;
        *factor = next_factor;
        next_factor = rest_factor;
    }
    return value;
}

bool congruence_solve(Filler *filler, const Rule *rule, int variable, Interval range, Wide *wish)
{
    const Expression *test = rule->test;

    if (test->op != OP_EQUAL || expression_has_aggregate(test))
        return false;
    const Expression *remainder = test->a->op == OP_REMAINDER ? test->a : test->b,
                     *other = remainder == test->a ? test->b : test->a;
    if (remainder->op != OP_REMAINDER ||
        ((remainder->b->variables | other->variables) >> variable & 1))
        return false;
    Evaluator *evaluator = &filler->evaluator;
    int64_t *cell = filler_column(filler, variable) +
                    evaluator->rows[filler->description->variables[variable].scope];
    Wide modulus = evaluate(evaluator, remainder->b), at[2], factor;
    if (modulus < 2 || modulus > INT64_MAX)
        return false;
    for (*cell = 0; *cell < 2; ++*cell)
        at[*cell] = evaluate(evaluator, remainder);
    Wide common = invert(reduced(at[1] - at[0], modulus), modulus, &factor),
         missing = reduced(evaluate(evaluator, other) - at[0], modulus), period = modulus / common;
    if (missing % common)
        return false;
    Wide solution = reduced(missing / common * reduced(factor, period), period),
         below = *wish - reduced(*wish - solution, period);
    *wish = below < range.low ? below + period : below;
    return true;
}
