/* The operators on exact values. Nothing overflows: a result stops at UNBOUNDED. */
#pragma once

#include "base/text.h"
#include "description/model.h"

static inline Wide wide_clamp(Wide value, Interval interval)
{
    return MAX(interval.low, MIN(value, interval.high));
}

static inline Wide wide_abs(Wide value)
{
    return value < 0 ? -value : value;
}

#define EVERYTHING ((Interval){-UNBOUNDED, UNBOUNDED})

Wide wide_multiply(Wide a, Wide b);
/* Rounds down. A division by zero gives UNBOUNDED. */
Wide wide_divide(Wide a, Wide b);
Wide wide_power(Wide base, Wide exponent);
/* The greatest common divisor of two positive numbers. `factor` × a is congruent to it modulo b. */
Wide wide_extended_gcd(Wide a, Wide b, Wide *factor);
/* For OP_ADD and all that follow it. */
Wide wide_apply(Operator op, Wide a, Wide b);
/* Of a string, a letter at a time from 0; or of a tuple. Two values of one step never collide. */
uint64_t hash_step(uint64_t hash, int64_t value);
/* With so many of its digits after the point, of which all but `least` are dropped if they are
 * zeros. */
void wide_print(Buf *out, Wide value, int decimals, int least);
