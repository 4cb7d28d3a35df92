#include "description/big/big_exactness.h"

#include "description/big/big_constants.h"
#include "description/ranges.h"

static bool has_unknown_constant(const Expression *expression)
{
    return expression &&
           ((is_big_constant(expression) && !expression->digits.length) ||
            has_unknown_constant(expression->a) || has_unknown_constant(expression->b));
}

bool big_require_known(const Description *description, Error *err)
{
    FOR_EACH (rule, &description->rules)
        if (has_unknown_constant(rule->test))
            return description_error(
                description, rule->place, err,
                "a constant in %s cannot be worked out: it may have %d digits if it is a power of "
                "ten and fewer if not, and a divisor is from 1 to 2^63 - 1",
                rule->text, MOST_BIG_DIGITS);
    return true;
}

static bool stays_exact(Ranges *ranges, const Expression *expression)
{
    Interval range = range_of(ranges, expression);

    return !has_big_constant(expression) && range.low > -TRUSTED && range.high < TRUSTED;
}

/* A constant that was cut to UNBOUNDED still compares rightly with what stays below that. */
static bool is_exact(Ranges *ranges, const Expression *test)
{
    if (!has_big_constant(test))
        return true;
    if (test->op == OP_AND || test->op == OP_OR)
        return is_exact(ranges, test->a) && is_exact(ranges, test->b);
    return test->op >= OP_LESS && test->op <= OP_UNEQUAL &&
           ((is_big_constant(test->a) && stays_exact(ranges, test->b)) ||
            (is_big_constant(test->b) && stays_exact(ranges, test->a)));
}

static bool refuse_inexact(const Description *description, const char *text, Place place,
                           Error *err)
{
    return description_error(description, place, err,
                             "%s needs arithmetic past 2^120, which is the limit; only a name by "
                             "itself can be compared with a larger constant",
                             text);
}

bool big_require_exactness(const Description *description, Error *err)
{
    Interval values[MOST_VARIABLES];
    Ranges ranges = {description, values, .active = NONE};

    for (int i = 0; i < description->variable_count; i++)
        values[i] = description->variables[i].range;
    FOR_EACH (rule, &description->rules)
        if (!rule->is_implied && !is_exact(&ranges, rule->test))
            return refuse_inexact(description, rule->text, rule->place, err);
    FOR_EACH (rule, &description->big_rules)
        if (!rule->constant.length && !stays_exact(&ranges, rule->other))
            return refuse_inexact(description, rule->source.text, rule->source.place, err);
    for (int i = 1; i < description->scope_count; i++)
        if (!is_exact(&ranges, description->scopes[i].count))
            return refuse_inexact(description, "this", description->scopes[i].place, err);
    return true;
}
