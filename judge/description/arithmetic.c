#include "description/arithmetic.h"

Wide wide_multiply(Wide a, Wide b)
{
    if (a == (int64_t)a && b == (int64_t)b)
        return wide_clamp(a * b, EVERYTHING);
    if (!a || !b)
        return 0;
    return wide_abs(a) <= UNBOUNDED / wide_abs(b) ? a * b
           : (a < 0) == (b < 0)                   ? UNBOUNDED
                                                  : -UNBOUNDED;
}

Wide wide_divide(Wide a, Wide b)
{
    if (!b)
        return UNBOUNDED;
    Wide quotient = a == (int64_t)a && b == (int64_t)b && b != -1 ? (int64_t)a / (int64_t)b : a / b;
    return quotient - (quotient * b != a && (a < 0) != (b < 0));
}

Wide wide_extended_gcd(Wide a, Wide b, Wide *factor)
{
    Wide next_factor = 0;

    *factor = 1;
    do {
        Wide rest = a % b, rest_factor = *factor - a / b * next_factor;
        a = b;
        b = rest;
        *factor = next_factor;
        next_factor = rest_factor;
    } while (b);
    return a;
}

Wide wide_power(Wide base, Wide exponent)
{
    Wide result = 1;

    if (exponent < 0)
        return base == 1;
    /* Beyond this, only whether it is odd matters. */
    for (int left = exponent > 128 ? 128 + (int)(exponent % 2) : (int)exponent; left--;)
        result = wide_multiply(result, base);
    return result;
}

static Wide wide_gcd(Wide a, Wide b)
{
    while (b) {
        Wide rest = a - wide_divide(a, b) * b;
        a = b;
        b = rest;
    }
    return wide_abs(a);
}

Wide wide_apply(Operator op, Wide a, Wide b)
{
    switch (op) {
    case OP_ADD:
        return wide_clamp(a + b, EVERYTHING);
    case OP_SUBTRACT:
        return wide_clamp(a - b, EVERYTHING);
    case OP_MULTIPLY:
        return wide_multiply(a, b);
    case OP_DIVIDE:
        return wide_divide(a, b);
    case OP_REMAINDER:
        return b ? a - wide_divide(a, b) * b : UNBOUNDED;
    case OP_POWER:
        return wide_power(a, b);
    case OP_MIN:
        return MIN(a, b);
    case OP_MAX:
        return MAX(a, b);
    case OP_GCD:
        return wide_gcd(a, b);
    case OP_ABS:
        return wide_abs(a);
    case OP_LESS:
        return a < b;
    case OP_AT_MOST:
        return a <= b;
    case OP_EQUAL:
        return a == b;
    case OP_UNEQUAL:
        return a != b;
    case OP_AND:
        return a && b;
    default:
        return a || b;
    }
}

uint64_t hash_step(uint64_t hash, int64_t value)
{
    /* SplitMix64's finaliser. */
    hash += (uint64_t)value + UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94D049BB133111EB);
    return hash ^ hash >> 31;
}

/* Two digits at a time, since generating is mostly this. */
static void print_whole(Buf *out, bool is_negative, uint64_t value)
{
    enum { ROOM = 24 };
    char digits[2 * ROOM], *at = digits + ROOM;

    for (; value >= 10; value /= 100) {
        unsigned pair = (unsigned)(value % 100);
        *--at = (char)('0' + pair % 10);
        *--at = (char)('0' + pair / 10);
    }
    if (value || at == digits + ROOM)
        *--at = (char)('0' + value);
    if (is_negative)
        *--at = '-';
    memcpy(buf_reserve(out, ROOM), at, ROOM);
    buf_resize(out, out->length + (size_t)(digits + ROOM - at));
}

void wide_print(Buf *out, Wide value, int decimals, int least)
{
    char digits[64], *end = digits + sizeof digits, *at = end;
    Wide rest = wide_abs(value);

    if (!decimals && rest <= UINT64_MAX) {
        print_whole(out, value < 0, (uint64_t)rest);
        return;
    }
    for (; decimals > least && rest % 10 == 0; decimals--)
        rest /= 10;
    for (; rest > UINT64_MAX; rest /= 10)
        *--at = (char)('0' + rest % 10);
    for (uint64_t small = (uint64_t)rest; small || end - at <= decimals; small /= 10)
        *--at = (char)('0' + small % 10);
    char *start = buf_reserve(out, sizeof digits), *to = start;
    *to = '-';
    for (to += value < 0; at < end; *to++ = *at++)
        if (end - at == decimals)
            *to++ = '.';
    buf_resize(out, out->length + (size_t)(to - start));
}
