/* A quotient is an OP_DIVIDE of two whole numbers whose `number` is 1. Whatever does not know of
 * that mark rounds it down. */
#include "description/syntax/quotients.h"

#include "description/arithmetic.h"
#include "description/expression.h"

typedef struct {
    const Expression *above, *below;
} Fraction;

static bool is_quotient(const Expression *value)
{
    return value && value->op == OP_DIVIDE && value->number;
}

static const Expression *whole(Description *description, Wide number)
{
    return expression_number(description, number, 0);
}

static const Expression *apply(Description *description, Operator op, const Expression *a,
                               const Expression *b)
{
    if (!a || !b)
        return NULL;
    if ((op == OP_MULTIPLY || op == OP_DIVIDE) && b->op == OP_NUMBER && b->number == 1)
        return a;
    if (op == OP_MULTIPLY && a->op == OP_NUMBER && a->number == 1)
        return b;
    return expression_apply(description, op, a, b);
}

/* The same stored number, read with other decimals. */
static const Expression *with_decimals(Description *description, const Expression *value,
                                       int decimals)
{
    if (!value || value->decimals == decimals)
        return value;
    Expression copy = *value;
    copy.decimals = decimals;
    return expression_make(description, copy);
}

static Fraction fraction_of(Description *description, const Expression *value)
{
    if (is_quotient(value))
        return (Fraction){value->a, value->b};
    return (Fraction){with_decimals(description, value, 0),
                      whole(description, wide_power(10, value->decimals))};
}

static const Expression *from_fraction(Description *description, const Expression *above,
                                       const Expression *below)
{
    const Expression *rounded = apply(description, OP_DIVIDE, above, below);

    if (!rounded || rounded == above ||
        (rounded->op == OP_NUMBER && !wide_apply(OP_REMAINDER, above->number, below->number)))
        return rounded;
    return expression_make(description, (Expression){OP_DIVIDE, above, below, .number = 1});
}

const Expression *quotient_make(Description *description, const Expression *a, const Expression *b)
{
    Fraction x = fraction_of(description, a), y = fraction_of(description, b);

    return from_fraction(description, apply(description, OP_MULTIPLY, x.above, y.below),
                         apply(description, OP_MULTIPLY, x.below, y.above));
}

static const Expression *rounded(Description *description, const Expression *value, int decimals,
                                 bool is_up)
{
    Fraction x = fraction_of(description, value);
    const Expression *above = apply(description, OP_MULTIPLY, x.above,
                                    whole(description, wide_power(10, decimals))),
                     *zero = whole(description, 0);

    if (is_up && x.below->op == OP_NUMBER && x.below->number > 0)
        above = apply(description, OP_ADD, above, whole(description, x.below->number - 1));
    else if (is_up)
        return with_decimals(description,
                             apply(description, OP_SUBTRACT, zero,
                                   apply(description, OP_DIVIDE,
                                         apply(description, OP_SUBTRACT, zero, above), x.below)),
                             decimals);
    return with_decimals(description, apply(description, OP_DIVIDE, above, x.below), decimals);
}

const Expression *quotient_round(Description *description, const Expression *value, bool is_up)
{
    return rounded(description, value, 0, is_up);
}

const Expression *quotient_settle(Description *description, const Expression *value)
{
    return is_quotient(value) ? rounded(description, value, 0, false) : value;
}

/* A bound stays alone on its side, where the generator looks for it. */
static const Expression *compare(Description *description, Operator op, const Expression *a,
                                 const Expression *b)
{
    if (is_quotient(a) && is_quotient(b)) {
        a = quotient_apply(description, OP_SUBTRACT, a, b);
        return a ? quotient_apply(description, op, a, whole(description, 0)) : NULL;
    }
    if (is_quotient(a))
        return expression_apply(description, op,
                                rounded(description, a, b->decimals, op == OP_AT_MOST), b);
    return expression_apply(description, op, a,
                            rounded(description, b, a->decimals, op == OP_LESS));
}

const Expression *quotient_apply(Description *description, Operator op, const Expression *a,
                                 const Expression *b)
{
    if (!is_quotient(a) && !is_quotient(b))
        return expression_apply(description, op, a, b);
    if (op == OP_LESS || op == OP_AT_MOST)
        return compare(description, op, a, b);
    if (op == OP_DIVIDE)
        return quotient_make(description, a, b);
    Fraction x = fraction_of(description, a);
    if (op == OP_ABS)
        return from_fraction(description, expression_apply(description, op, x.above, NULL),
                             expression_apply(description, op, x.below, NULL));
    if (op == OP_POWER && !is_quotient(b))
        return from_fraction(description, apply(description, op, x.above, b),
                             apply(description, op, x.below, b));
    if (op == OP_POWER || op == OP_REMAINDER || op == OP_GCD)
        return expression_apply(description, op, quotient_settle(description, a),
                                quotient_settle(description, b));
    Fraction y = fraction_of(description, b);
    const Expression *below = apply(description, OP_MULTIPLY, x.below, y.below);
    if (op == OP_MULTIPLY)
        return from_fraction(description, apply(description, op, x.above, y.above), below);
    const Expression *above =
        apply(description, op, apply(description, OP_MULTIPLY, x.above, y.below),
              apply(description, OP_MULTIPLY, y.above, x.below));
    return op >= OP_LESS ? above : from_fraction(description, above, below);
}
