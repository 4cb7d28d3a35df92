#include "description/big/big_constants.h"

#include "description/arithmetic.h"
#include "description/big/big_arithmetic.h"

/* For all of a description's constants, in digits written: some tenths of a second. So many pairs
 * of digits are multiplied in the time that one is written. */
enum { MOST_WORK = 100 * 1000 * 1000, PAIRS_PER_DIGIT = 128 };

static bool spend(Description *description, Wide digits, Wide pairs)
{
    Wide work = digits + pairs / PAIRS_PER_DIGIT;

    if (digits > MOST_BIG_DIGITS + 1 || work > MOST_WORK - description->constant_work)
        return false;
    description->constant_work += (int64_t)work;
    return true;
}

static bool append_zeros(Description *description, Buf *number, Wide count)
{
    if (!spend(description, (Wide)number->length + count, 0))
        return false;
    memset(buf_reserve(number, (size_t)count), '0', (size_t)count);
    buf_resize(number, number->length + (size_t)count);
    return true;
}

static Expression constant_of(Description *description, Buf *text, bool is_known, int decimals)
{
    Expression constant = {OP_NUMBER, .number = is_known ? big_to_wide(buf_view(text)) : UNBOUNDED,
                           .decimals = decimals};

    if (is_known && is_big_constant(&constant)) {
        constant.digits = buf_view(text);
        arena_keep(description->arena, buf_take(text));
    }
    return constant;
}

Expression big_constant_read(Description *description, const char *typed)
{
    AUTO(Buf) digits = {0};
    AUTO(Buf) number = {0};
    Wide zeros = 0;

    for (bool has_point = false; *typed && (*typed | 32) != 'e'; typed++) {
        has_point |= *typed == '.';
        zeros -= has_point && is_digit(*typed);
        if (is_digit(*typed))
            buf_push(&digits, *typed);
    }
    zeros += *typed ? strtoll(typed + 1, NULL, 10) : 0;
    big_from_digits(&number, false, buf_view(&digits));
    bool is_known = zeros >= 0 && append_zeros(description, &number, zeros);
    return constant_of(description, &number, is_known, 0);
}

Str big_constant_text(const Description *description, const Expression *constant)
{
    Buf text = {0};

    if (is_big_constant(constant))
        return constant->digits;
    big_from_wide(&text, constant->number);
    return str(arena_keep(description->arena, buf_take(&text)));
}

static Wide count_nonzero(Str number)
{
    size_t count = 0;

    for (size_t i = 0; i < number.length; i++)
        count += number.data[i] != '0';
    return (Wide)count;
}

static bool multiply(Description *description, Buf *out, Str a, Str b)
{
    bool is_turned = count_nonzero(b) * a.length < count_nonzero(a) * b.length;
    Str sparse = is_turned ? b : a, dense = is_turned ? a : b;
    Buf product = {0};

    if (!spend(description, (Wide)a.length + b.length - 2,
               MIN(6 * count_nonzero(sparse), (Wide)sparse.length) * dense.length))
        return false;
    big_multiply(&product, sparse, dense);
    buf_free(out);
    *out = product;
    return true;
}

static bool raise_to(Description *description, Buf *out, Str base, Wide exponent)
{
    bool is_known = exponent >= 0 && exponent <= INT32_MAX;

    buf_set(out, str("1"));
    if (str_is(base, "10"))
        return is_known && append_zeros(description, out, exponent);
    for (int bit = 30; bit >= 0 && is_known; bit--)
        is_known = multiply(description, out, buf_view(out), buf_view(out)) &&
                   (!(exponent >> bit & 1) || multiply(description, out, base, buf_view(out)));
    return is_known;
}

static bool work_out(Description *description, Buf *out, Operator op, Str a, Str b)
{
    Wide small = big_to_wide(b);
    int order = big_compare(a, b);

    switch (op) {
    case OP_ADD:
    case OP_SUBTRACT:
        (op == OP_ADD ? big_add : big_subtract)(out, a, b);
        return true;
    case OP_MULTIPLY:
        return multiply(description, out, a, b);
    case OP_POWER:
        return raise_to(description, out, a, small);
    case OP_DIVIDE:
    case OP_REMAINDER:
        if (small <= 0 || small > INT64_MAX)
            return false;
        small = big_divide(out, a, (int64_t)small);
        if (op == OP_REMAINDER)
            big_from_wide(out, small);
        return true;
    case OP_MIN:
    case OP_MAX:
        buf_set(out, (order < 0) == (op == OP_MIN) ? a : b);
        return true;
    case OP_ABS:
        buf_set(out, big_abs(a));
        return true;
    default:
        big_from_wide(out, wide_apply(op, order, 0));
        return op >= OP_LESS && op <= OP_UNEQUAL;
    }
}

Expression big_constant_fold(Description *description, Operator op, const Expression *a,
                             const Expression *b, int decimals)
{
    Str left = big_constant_text(description, a),
        right = b ? big_constant_text(description, b) : left;
    AUTO(Buf) result = {0};
    bool is_known = left.length && right.length &&
                    spend(description, (Wide)MAX(left.length, right.length) - 1, 0) &&
                    work_out(description, &result, op, left, right);

    return constant_of(description, &result, is_known, decimals);
}

bool has_big_constant(const Expression *expression)
{
    return expression && (is_big_constant(expression) || has_big_constant(expression->a) ||
                          has_big_constant(expression->b));
}

Str big_constant_plus(const Description *description, Str number, Wide by)
{
    Buf text = {0};

    if (!by || !number.length)
        return number;
    buf_set(&text, number);
    big_shift(&text, by);
    return str(arena_keep(description->arena, buf_take(&text)));
}
