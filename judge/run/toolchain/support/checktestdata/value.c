#include "run/toolchain/support/checktestdata/value.h"

#include "run/toolchain/support/checktestdata/ending.h"

#include <inttypes.h>

enum { DIGITS_THAT_ALWAYS_FIT = 18 };

static bool is_number(const Value *value)
{
    return value->kind == VALUE_INTEGER || value->kind == VALUE_FLOAT;
}

static mpq_ptr new_fraction(void)
{
    mpq_ptr fraction = allocate(1, sizeof(mpq_t));

    mpq_init(fraction);
    return fraction;
}

/* The same number with a `big`, whatever its size. */
static Value widened(const Value *value)
{
    Value wide = {value->kind, .big = new_fraction()};

    if (value->big)
        mpq_set(wide.big, value->big);
    else
        mpq_set_si(wide.big, value->small, 1);
    return wide;
}

/* Takes the fraction. */
static Value narrowed(ValueKind kind, mpq_ptr fraction)
{
    Value value = {kind, .big = fraction};

    if (mpz_cmp_ui(mpq_denref(fraction), 1) == 0 && mpz_fits_slong_p(mpq_numref(fraction))) {
        value.small = mpz_get_si(mpq_numref(fraction));
        value_free(&value);
    }
    return value;
}

bool value_of_number(Str spelling, ValueKind kind, Value *value)
{
    *value = (Value){.kind = kind};
    if (spelling.length <= DIGITS_THAT_ALWAYS_FIT && str_to_int(spelling, &value->small))
        return true;
    AUTO(Text) text = str_copy(spelling);
    char *mark = text + strcspn(text, "eE"), *point = strchr(text, '.');
    long exponent = *mark ? strtol(mark + 1, NULL, 10) : 0;
    if (exponent > LARGEST_EXPONENT || exponent < -LARGEST_EXPONENT)
        return false;
    *mark = '\0';
    if (point) {
        exponent -= mark - point - 1;
        memmove(point, point + 1, (size_t)(mark - point));
    }
    mpq_ptr fraction = new_fraction();
    mpz_set_str(mpq_numref(fraction), text, 10);
    mpz_ui_pow_ui(mpq_denref(fraction), 10, (unsigned long)labs(exponent));
    if (exponent > 0) {
        mpz_mul(mpq_numref(fraction), mpq_numref(fraction), mpq_denref(fraction));
        mpz_set_ui(mpq_denref(fraction), 1);
    }
    mpq_canonicalize(fraction);
    *value = narrowed(kind, fraction);
    return true;
}

Value value_of_integer(int64_t number)
{
    return (Value){VALUE_INTEGER, .small = number};
}

Value value_of_truth(bool truth)
{
    return (Value){VALUE_TRUTH, .small = truth};
}

Value value_copy(const Value *value)
{
    return value->big ? widened(value) : *value;
}

static bool raise_small(int64_t base, int64_t exponent, int64_t *power)
{
    enum { BITS = 64 };
    bool fits = exponent >= 0 && exponent < BITS;

    for (*power = 1; fits && exponent; exponent--)
        fits = !__builtin_mul_overflow(*power, base, power);
    return fits;
}

/* False where the result needs more care. */
static bool calculate_small(int64_t left, char sign, int64_t right, int64_t *result)
{
    switch (sign) {
    case '+':
        return !__builtin_add_overflow(left, right, result);
    case '-':
        return !__builtin_sub_overflow(left, right, result);
    case '*':
        return !__builtin_mul_overflow(left, right, result);
    case '^':
        return raise_small(left, right, result);
    default:
        if (right > 0)
            *result = sign == '/' ? left / right : left % right;
        return right > 0;
    }
}

static void calculate_big(mpq_ptr result, ValueKind kind, mpq_srcptr left, char sign,
                          mpq_srcptr right)
{
    if ((sign == '/' || sign == '%') && !mpq_sgn(right))
        script_is_faulty("it divides by 0");
    if (sign == '%' && kind != VALUE_INTEGER)
        script_is_faulty("%% takes integers");
    if (sign == '+')
        mpq_add(result, left, right);
    else if (sign == '-')
        mpq_sub(result, left, right);
    else if (sign == '*')
        mpq_mul(result, left, right);
    else if (sign == '%')
        mpz_tdiv_r(mpq_numref(result), mpq_numref(left), mpq_numref(right));
    else if (kind == VALUE_INTEGER)
        mpz_tdiv_q(mpq_numref(result), mpq_numref(left), mpq_numref(right));
    else
        mpq_div(result, left, right);
}

Value value_calculate(const Value *left, char sign, const Value *right)
{
    ValueKind kind = left->kind == right->kind ? left->kind : VALUE_FLOAT;
    int64_t small;

    if (!is_number(left) || !is_number(right))
        script_is_faulty("%c takes numbers", sign);
    if (kind == VALUE_INTEGER && !left->big && !right->big &&
        calculate_small(left->small, sign, right->small, &small))
        return value_of_integer(small);
    AUTO(Value) wide_left = widened(left);
    AUTO(Value) wide_right = widened(right);
    mpq_ptr result = new_fraction();
    if (sign == '^') {
        unsigned long exponent = (unsigned long)value_count(right);
        mpz_pow_ui(mpq_numref(result), mpq_numref(wide_left.big), exponent);
        mpz_pow_ui(mpq_denref(result), mpq_denref(wide_left.big), exponent);
    } else {
        calculate_big(result, kind, wide_left.big, sign, wide_right.big);
    }
    return narrowed(kind, result);
}

static int sign_of_difference(int64_t left, int64_t right)
{
    return (left > right) - (left < right);
}

static int compare_strings(Str left, Str right)
{
    size_t shared = MIN(left.length, right.length);
    int order = shared ? memcmp(left.data, right.data, shared) : 0;

    return order ? order : sign_of_difference((int64_t)left.length, (int64_t)right.length);
}

int value_compare(const Value *left, const Value *right)
{
    if (left->kind == VALUE_STRING && right->kind == VALUE_STRING)
        return compare_strings(left->text, right->text);
    if (!is_number(left) || !is_number(right))
        script_is_faulty("only two numbers or two strings can be compared");
    if (left->big && right->big)
        return mpq_cmp(left->big, right->big);
    if (left->big)
        return mpq_cmp_si(left->big, right->small, 1);
    if (right->big)
        return -sign_of_difference(mpq_cmp_si(right->big, left->small, 1), 0);
    return sign_of_difference(left->small, right->small);
}

int value_order(const Value *left, const Value *right)
{
    int by_kind = is_number(left) - is_number(right);

    return by_kind ? by_kind : value_compare(left, right);
}

bool value_truth(const Value *value)
{
    if (value->kind != VALUE_TRUTH)
        script_is_faulty("a test is needed here");
    return value->small;
}

Str value_string(const Value *value)
{
    if (value->kind != VALUE_STRING)
        script_is_faulty("a string is needed here");
    return value->text;
}

int64_t value_count(const Value *value)
{
    if (value->kind != VALUE_INTEGER || value->big || value->small < 0 || value->small > UINT32_MAX)
        script_is_faulty("an integer from 0 to 2^32 - 1 is needed here");
    return value->small;
}

char *value_spelled(const Value *value)
{
    if (!value->big)
        return text_format("%" PRId64, value->small);
    return value->kind == VALUE_INTEGER ? mpq_get_str(NULL, 10, value->big)
                                        : text_format("%.15g", mpq_get_d(value->big));
}

void value_free(Value *value)
{
    if (!value->big)
        return;
    mpq_clear(value->big);
    free(value->big);
    value->big = NULL;
}
