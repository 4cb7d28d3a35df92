/* Doubles decide all that is clearly inside or outside the tolerance. What lies within their
 * rounding error of its edge, or beyond their range, is decided with whole numbers. */
#include "run/trial/tolerance.h"

#include "workspace/config/values.h"

#include <float.h>
#include <gmp.h>
#include <math.h>

/* A token with a larger exponent is a word. */
#define LARGEST_EXPONENT INT64_C(1000000000000000000)

typedef struct {
    mpz_t digits;
    int64_t exponent; /* Of ten. */
} Decimal;

static Decimal decimal_zero(void)
{
    Decimal zero = {.exponent = 0};

    mpz_init(zero.digits);
    return zero;
}

static void decimal_free(Decimal *number)
{
    mpz_clear(number->digits);
}
DEFINE_AUTO(Decimal, decimal_free)

/* The text has the form of one. */
static bool decimal_read(Decimal *number, const char *text)
{
    size_t length = strcspn(text, "eE"), point = strcspn(text, ".");
    int64_t exponent = text[length] ? strtoll(text + length + 1, NULL, 10) : 0;
    AUTO(Buf) digits = {0};

    if (exponent > LARGEST_EXPONENT || exponent < -LARGEST_EXPONENT)
        return false;
    for (size_t i = 0; i < length; i++)
        if (text[i] != '.' && text[i] != '+')
            buf_push(&digits, text[i]);
    number->exponent = exponent - (point < length ? (int64_t)(length - point - 1) : 0);
    return mpz_set_str(number->digits, buf_text(&digits), 10) == 0;
}

/* Any decimal of DBL_DIG digits survives being a double. */
static void decimal_of_tolerance(Decimal *number, double tolerance)
{
    AUTO(Text) text = text_format("%.*g", DBL_DIG, tolerance);

    decimal_read(number, text);
}

/* The number is below ten to this power, and not below a hundredth of that. */
static int64_t order_of(const Decimal *number)
{
    return mpz_sgn(number->digits) ? number->exponent + (int64_t)mpz_sizeinbase(number->digits, 10)
                                   : INT64_MIN / 2;
}

static void decimal_add(Decimal *sum, const Decimal *more)
{
    AUTO(Decimal) scale = decimal_zero();

    mpz_ui_pow_ui(scale.digits, 10, (unsigned long)llabs(sum->exponent - more->exponent));
    if (sum->exponent > more->exponent) {
        mpz_mul(sum->digits, sum->digits, scale.digits);
        mpz_add(sum->digits, sum->digits, more->digits);
        sum->exponent = more->exponent;
    } else {
        mpz_addmul(sum->digits, more->digits, scale.digits);
    }
}

static int larger_first(const void *a, const void *b)
{
    return (order_of(a) < order_of(b)) - (order_of(a) > order_of(b));
}

/* Whether a - b > most. Adding 1 to 1e999999999 would fill the memory, so terms are added only
 * while the two largest are of like size. One that dwarfs the others gives the sum its sign. */
static bool exceeds(const Decimal *a, const Decimal *b, const Decimal *most)
{
    const Decimal *given[] = {a, b, most};
    Decimal terms[COUNT(given)];

    for (size_t i = 0; i < COUNT(terms); i++) {
        terms[i].exponent = given[i]->exponent;
        mpz_init(terms[i].digits);
        mpz_mul_si(terms[i].digits, given[i]->digits, i ? -1 : 1);
    }
    for (;;) {
        qsort(terms, COUNT(terms), sizeof *terms, larger_first);
        if (!mpz_sgn(terms[1].digits) || order_of(&terms[0]) > order_of(&terms[1]) + 2)
            break;
        decimal_add(&terms[0], &terms[1]);
        mpz_set_ui(terms[1].digits, 0);
    }
    bool is_positive = mpz_sgn(terms[0].digits) > 0;
    for (size_t i = 0; i < COUNT(terms); i++)
        decimal_free(&terms[i]);
    return is_positive;
}

static bool is_met_exactly(const char *answer, const char *output, double absolute, double relative)
{
    AUTO(Decimal) wanted = decimal_zero();
    AUTO(Decimal) got = decimal_zero();
    AUTO(Decimal) fixed = decimal_zero();
    AUTO(Decimal) scaled = decimal_zero();

    if (!decimal_read(&wanted, answer) || !decimal_read(&got, output))
        return false;
    decimal_of_tolerance(&fixed, absolute);
    decimal_of_tolerance(&scaled, relative);
    mpz_mul(scaled.digits, scaled.digits, wanted.digits);
    mpz_abs(scaled.digits, scaled.digits);
    scaled.exponent += wanted.exponent;
    return (!exceeds(&got, &wanted, &fixed) && !exceeds(&wanted, &got, &fixed)) ||
           (!exceeds(&got, &wanted, &scaled) && !exceeds(&wanted, &got, &scaled));
}

bool tolerance_is_met(Str answer, Str output, double absolute, double relative)
{
    if (!is_decimal(answer) || !is_decimal(output))
        return false;
    AUTO(Text) answer_text = str_copy(answer);
    AUTO(Text) output_text = str_copy(output);
    double wanted = strtod(answer_text, NULL), got = strtod(output_text, NULL);
    double allowed = fmax(absolute, relative * fabs(wanted)), error = fabs(got - wanted);
    /* Infinite if anything overflowed, and then neither comparison holds. */
    double doubt =
        64 * DBL_EPSILON * (fabs(wanted) + fabs(got) + allowed) + DBL_MIN * (1 + relative);

    if (error + doubt < allowed)
        return true;
    if (error - doubt > allowed || (isinf(got) && isfinite(2 * (fabs(wanted) + allowed))))
        return false;
    return is_met_exactly(answer_text, output_text, absolute, relative);
}
