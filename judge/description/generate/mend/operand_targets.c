#include "description/generate/mend/operand_targets.h"

#include "description/arithmetic.h"

#include <math.h>

static Targets only(Wide low, Wide high)
{
    return (Targets){{{wide_clamp(low, EVERYTHING), wide_clamp(high, EVERYTHING)}}, 1};
}

static Targets of_factor(Operand factor, Interval product)
{
    if (!factor.other) /* The other factor must move first, and it cannot while this is 0 too. */
        return factor.own ? (Targets){0} : only(1, UNBOUNDED);
    if (factor.other < 0)
        product = (Interval){-product.high, -product.low};
    Wide low = -wide_divide(-product.low, wide_abs(factor.other)),
         high = wide_divide(product.high, wide_abs(factor.other));
    return only(MIN(low, high), MAX(low, high));
}

/* The same remainders in the next period below, and in the next above. */
static Targets of_dividend(Operand dividend, Interval remainders)
{
    Wide period = dividend.other, now = wide_apply(OP_REMAINDER, dividend.own, period),
         low = MAX(remainders.low, 0), high = MIN(remainders.high, period - 1),
         below = dividend.own - now - (now < low ? period : 0);

    if (low > high)
        return (Targets){0};
    return (Targets){{{below + low, below + high}, {below + period + low, below + period + high}},
                     2};
}

static Targets of_either_sign(Interval magnitudes)
{
    magnitudes = (Interval){MAX(magnitudes.low, 0), MAX(magnitudes.high, 0)};
    return (Targets){{{-magnitudes.high, -magnitudes.low}, magnitudes}, 2};
}

/* The greatest number whose power is at most `limit`, which is not negative. */
static Wide root_down(Wide limit, Wide exponent)
{
    if (limit >= UNBOUNDED / 2 || exponent == 1)
        return limit;
    Wide root = (int64_t)powl((long double)limit, 1 / (long double)exponent) + 1;
    while (wide_power(root, exponent) > limit)
        root--;
    return root;
}

static Targets of_base(Operand base, Interval power)
{
    if (power.high < 0)
        return base.other % 2 ? (Targets){0} : only(0, 0);
    Wide low = power.low > 0 ? root_down(power.low - 1, base.other) + 1 : 0,
         high = root_down(power.high, base.other);
    return base.other % 2 ? only(MIN(low, high), high)
                          : of_either_sign((Interval){MIN(low, high), high});
}

/* For operators with no inverse: the nearest value that works, on each side. Coprime numbers are
 * never far apart, which is what this is mostly for. */
static Targets by_trying_neighbours(Operand operand, Interval wanted)
{
    enum { FARTHEST = 48 };
    Targets targets = {0};

    for (int direction = -1; direction <= 1; direction += 2)
        for (int step = 1; step <= FARTHEST; step++) {
            Wide value = operand.own + (Wide)direction * step;
            Wide result = operand.is_left ? wide_apply(operand.op, value, operand.other)
                                          : wide_apply(operand.op, operand.other, value);
            if (result < wanted.low || result > wanted.high)
                continue;
            targets.items[targets.count++] = (Interval){value, value};
            break;
        }
    return targets;
}

Targets operand_targets(Operand operand, Interval wanted)
{
    const Wide other = operand.other;
    const bool has_positive_right = operand.is_left && other > 0;

    switch (operand.op) {
    case OP_ADD:
        return only(wanted.low - other, wanted.high - other);
    case OP_SUBTRACT:
        return operand.is_left ? only(wanted.low + other, wanted.high + other)
                               : only(other - wanted.high, other - wanted.low);
    case OP_MULTIPLY:
        return of_factor(operand, wanted);
    case OP_DIVIDE:
        return has_positive_right ? only(wide_multiply(wanted.low, other),
                                         wide_multiply(wanted.high + 1, other) - 1)
                                  : by_trying_neighbours(operand, wanted);
    case OP_REMAINDER:
        return has_positive_right ? of_dividend(operand, wanted)
                                  : by_trying_neighbours(operand, wanted);
    case OP_POWER:
        return has_positive_right ? of_base(operand, wanted)
                                  : by_trying_neighbours(operand, wanted);
    case OP_MIN:
        return only(wanted.low, other > wanted.high ? wanted.high : UNBOUNDED);
    case OP_MAX:
        return only(other < wanted.low ? wanted.low : -UNBOUNDED, wanted.high);
    case OP_ABS:
        return of_either_sign(wanted);
    default:
        return by_trying_neighbours(operand, wanted);
    }
}
