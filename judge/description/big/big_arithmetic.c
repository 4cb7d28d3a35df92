#include "description/big/big_arithmetic.h"

#include "description/arithmetic.h"

static int compare_digits(Str a, Str b)
{
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    int order = memcmp(a.data, b.data, a.length);
    return (order > 0) - (order < 0);
}

int big_compare(Str a, Str b)
{
    if (big_is_negative(a) != big_is_negative(b))
        return big_is_negative(a) ? -1 : 1;
    return big_is_negative(a) ? compare_digits(b, a) : compare_digits(a, b);
}

Str big_clamp(Str number, Str low, Str high)
{
    return big_compare(number, low) < 0 ? low : big_compare(number, high) > 0 ? high : number;
}

Wide big_to_wide(Str number)
{
    Str digits = big_abs(number);
    Wide value = 0;

    for (size_t i = 0; i < digits.length && value < UNBOUNDED; i++)
        value = value > UNBOUNDED / 10 ? UNBOUNDED
                                       : MIN(10 * value + (digits.data[i] - '0'), UNBOUNDED);
    return big_is_negative(number) ? -value : value;
}

void big_from_wide(Buf *out, Wide value)
{
    out->length = 0;
    wide_print(out, value, 0, 0);
}

/* Room for so many digits, with a spare byte before them for the sign. */
static char *begin_digits(Buf *out, size_t count)
{
    out->length = 0;
    return buf_reserve(out, count + 1) + 1;
}

static void end_digits(Buf *out, size_t count, bool is_negative)
{
    char *at = out->data + 1, *end = at + count;

    while (at + 1 < end && *at == '0')
        at++;
    if (is_negative && *at != '0')
        *--at = '-';
    memmove(out->data, at, (size_t)(end - at));
    buf_resize(out, (size_t)(end - at));
}

void big_from_digits(Buf *out, bool is_negative, Str digits)
{
    digits = digits.length ? digits : str("0");
    memcpy(begin_digits(out, digits.length), digits.data, digits.length);
    end_digits(out, digits.length, is_negative);
}

/* a + b, where b is given as its digits and its sign. */
static void add_signed(Buf *out, Str a, Str b_digits, bool is_b_negative)
{
    bool is_b_larger = compare_digits(big_abs(a), b_digits) < 0;
    Str large = is_b_larger ? b_digits : big_abs(a), small = is_b_larger ? big_abs(a) : b_digits;
    int direction = big_is_negative(a) == is_b_negative ? 1 : -1, carry = 0;
    char *digits = begin_digits(out, large.length + 1), *at = digits + large.length;

    *digits = '0';
    memcpy(digits + 1, large.data, large.length);
    for (size_t left = small.length; left || carry; at--) {
        int digit = *at - '0' + carry + (left ? direction * (small.data[--left] - '0') : 0);
        carry = (digit > 9) - (digit < 0);
        *at = (char)('0' + digit - 10 * carry);
    }
    end_digits(out, large.length + 1, is_b_larger ? is_b_negative : big_is_negative(a));
}

void big_add(Buf *out, Str a, Str b)
{
    add_signed(out, a, big_abs(b), big_is_negative(b));
}

void big_subtract(Buf *out, Str a, Str b)
{
    add_signed(out, a, big_abs(b), !big_is_negative(b));
}

void big_shift(Buf *number, Wide by)
{
    if (!by)
        return;
    AUTO(Buf) old = *number;
    AUTO(Buf) step = {0};

    *number = (Buf){0};
    big_from_wide(&step, by);
    big_add(number, buf_view(&old), buf_view(&step));
}

/* A limb is so few digits that a column of their products cannot overflow. */
enum { LIMB_DIGITS = 6 };

/* The lowest first. */
static uint32_t *limbs_of(Str digits, size_t *count)
{
    *count = (digits.length + LIMB_DIGITS - 1) / LIMB_DIGITS;
    uint32_t *limbs = allocate(*count, sizeof *limbs);

    for (size_t i = 0; i < digits.length; i++) {
        uint32_t *limb = &limbs[(digits.length - 1 - i) / LIMB_DIGITS];
        *limb = 10 * *limb + (uint32_t)(digits.data[i] - '0');
    }
    return limbs;
}

void big_multiply(Buf *out, Str a, Str b)
{
    size_t a_count, b_count;
    uint32_t *a_limbs = limbs_of(big_abs(a), &a_count), *b_limbs = limbs_of(big_abs(b), &b_count);
    size_t count = a_count + b_count;
    uint64_t *columns = allocate(count, sizeof *columns), carry = 0;
    char *at = begin_digits(out, count * LIMB_DIGITS) + count * LIMB_DIGITS;

    for (size_t i = 0; i < a_count; i++)
        for (size_t j = 0; j < b_count && a_limbs[i]; j++)
            columns[i + j] += (uint64_t)a_limbs[i] * b_limbs[j];
    for (size_t i = 0; i < count; i++) {
        carry += columns[i];
        for (int digit = 0; digit < LIMB_DIGITS; digit++, carry /= 10)
            *--at = (char)('0' + carry % 10);
    }
    end_digits(out, count * LIMB_DIGITS, big_is_negative(a) != big_is_negative(b));
    free(a_limbs);
    free(b_limbs);
    free(columns);
}

int64_t big_divide(Buf *out, Str number, int64_t divisor)
{
    Str digits = big_abs(number);
    char *quotient = out ? begin_digits(out, digits.length) : NULL;
    Wide rest = 0;

    for (size_t i = 0; i < digits.length; i++) {
        rest = 10 * rest + (digits.data[i] - '0');
        if (quotient)
            quotient[i] = (char)('0' + rest / divisor);
        if (quotient || rest > UNBOUNDED / 10)
            rest %= divisor;
    }
    rest %= divisor;
    bool is_rounded = rest && big_is_negative(number);
    if (out) {
        end_digits(out, digits.length, big_is_negative(number));
        big_shift(out, -is_rounded);
    }
    return (int64_t)(is_rounded ? divisor - rest : rest);
}

uint64_t big_hash(uint64_t hash, Str number)
{
    for (size_t at = 0; at < number.length; at += sizeof(int64_t)) {
        int64_t piece = 0;
        memcpy(&piece, number.data + at, MIN(sizeof piece, number.length - at));
        hash = hash_step(hash, piece);
    }
    return hash_step(hash, (int64_t)number.length);
}
