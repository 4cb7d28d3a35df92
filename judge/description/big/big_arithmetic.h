/* Whole numbers of any size, as their decimal text: an optional minus, and no needless zero. A
 * result replaces what `out` held, and no operand may lie in `out`. */
#pragma once

#include "base/text.h"
#include "description/model.h"

static inline bool big_is_negative(Str number)
{
    return number.data[0] == '-';
}

static inline Str big_abs(Str number)
{
    return (Str){number.data + big_is_negative(number), number.length - big_is_negative(number)};
}

/* -1, 0 or 1. */
static inline int big_sign(Str number)
{
    return big_is_negative(number) ? -1 : number.data[0] != '0';
}

/* The sign of a - b. */
int big_compare(Str a, Str b);
Str big_clamp(Str number, Str low, Str high);
/* Stops at UNBOUNDED. */
Wide big_to_wide(Str number);
void big_from_wide(Buf *out, Wide value);
/* From digits that may start with zeros. */
void big_from_digits(Buf *out, bool is_negative, Str digits);
void big_add(Buf *out, Str a, Str b);
void big_subtract(Buf *out, Str a, Str b);
/* In place. */
void big_shift(Buf *number, Wide by);
/* The product of the lengths is its cost, though zeros in `a` are free. */
void big_multiply(Buf *out, Str a, Str b);
/* Rounds down, and returns the remainder. The divisor is positive, and `out` may be NULL. */
int64_t big_divide(Buf *out, Str number, int64_t divisor);
uint64_t big_hash(uint64_t hash, Str number);
