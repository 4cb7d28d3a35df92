#include "description/syntax/rounding.h"

#include "description/arithmetic.h"

/* The way that a value may be rounded with no effect on its comparison. */
typedef enum { FREE_UP = -1, FREE_NEITHER, FREE_DOWN } Freedom;

/* Of a polynomial in one unknown, at `x`. False if it is none. */
static bool remainder_at(const Expression *value, const Expression **unknown, Wide x, Wide modulus,
                         Wide *result)
{
    Wide a, b;

    if (value->op == OP_ADD || value->op == OP_SUBTRACT || value->op == OP_MULTIPLY) {
        if (!remainder_at(value->a, unknown, x, modulus, &a) ||
            !remainder_at(value->b, unknown, x, modulus, &b))
            return false;
        *result = wide_apply(value->op, a, b) % modulus;
        return true;
    }
    *result = value->op == OP_NUMBER ? value->number % modulus : x;
    if (value->op != OP_NUMBER && !*unknown)
        *unknown = value;
    return value->op == OP_NUMBER || expressions_equal(*unknown, value);
}

/* As n * (n - 1) / 2 is. */
static bool is_always_whole(const Expression *division)
{
    enum { LARGEST_DIVISOR = 120 };
    const Expression *unknown = NULL, *divisor = division->b;
    Wide remainder;

    if (divisor->op != OP_NUMBER || divisor->number < 1 || divisor->number > LARGEST_DIVISOR)
        return false;
    for (Wide x = 0; x < divisor->number; x++)
        if (!remainder_at(division->a, &unknown, x, divisor->number, &remainder) || remainder)
            return false;
    return true;
}

static bool matters(const Divisions *divisions, const Expression *value, Freedom freedom)
{
    switch (value->op) {
    case OP_DIVIDE:
        FOR_EACH (division, divisions)
            if (*division == value)
                return (freedom != FREE_DOWN && !is_always_whole(value)) ||
                       matters(divisions, value->a, freedom) ||
                       matters(divisions, value->b, FREE_NEITHER);
        return false;
    case OP_ADD:
    case OP_SUBTRACT:
        /* Two lost halves make a whole. */
        if (freedom && matters(divisions, value->a, FREE_NEITHER) &&
            matters(divisions, value->b, FREE_NEITHER))
            return true;
        return matters(divisions, value->a, freedom) ||
               matters(divisions, value->b, value->op == OP_ADD ? freedom : (Freedom)-freedom);
    case OP_MIN:
    case OP_MAX:
        return matters(divisions, value->a, freedom) || matters(divisions, value->b, freedom);
    case OP_MULTIPLY:
    case OP_POWER:
    case OP_ABS:
        return matters(divisions, value->a, FREE_NEITHER) ||
               (value->b && matters(divisions, value->b, FREE_NEITHER));
    default:
        return false;
    }
}

bool rounding_matters(const Divisions *divisions, Operator op, const Expression *a,
                      const Expression *b)
{
    /* a <= b is 0 <= b - a, and a < b is 0 < b - a. */
    const Expression difference = {OP_SUBTRACT, b, a, .number = 0};

    return divisions->count && (op == OP_LESS || op == OP_AT_MOST) &&
           matters(divisions, &difference, op == OP_AT_MOST ? FREE_DOWN : FREE_UP);
}
