/* The shapes of numbers and of their order. wish_values.c applies them. */
#include "description/generate/shapes/value_shapes.h"

#include "description/arithmetic.h"
#include "description/generate/shapes/hard_numbers.h"

enum {
    PLAIN = HAS_FREE_NUMBER | HAS_NO_TREE_OR_STRING,
    /* What a problem about divisors or primes looks like. */
    ARITHMETIC = HAS_NO_ARRAY | HAS_NO_TREE_OR_STRING
};

/* A multiple of the step within the range, if there is one: often the first or the last. */
static Wide draw_multiple(KitRandom *random, Interval range, Wide step)
{
    int64_t first = (int64_t)-wide_divide(-range.low, step),
            last = (int64_t)wide_divide(range.high, step);

    if (first >= last || kit_chance(random, 20))
        return step * last;
    return step *
           (kit_chance(random, 25) ? MAX(first, MIN(1, last)) : kit_between64(random, first, last));
}

/* Where calendars, clocks and units start anew. */
static Wide draw_round(KitRandom *random, Interval range)
{
    static const int steps[] = {4, 10, 12, 60, 100, 100, 100, 360, 400, 400, 1000, 3600, 86400};
    int last = COUNT(steps) - 1;

    while (last && steps[last] > range.high - range.low)
        last--;
    return draw_multiple(random, range, steps[kit_between(random, 0, last)]);
}

/* 0 modulo one of the primes that answers are taken modulo, or next to that. */
static Wide draw_modulus_multiple(KitRandom *random, Interval range)
{
    return draw_multiple(random, range, draw_usual_modulus(random, range.high)) +
           (kit_chance(random, 25) ? kit_between(random, -1, 1) : 0);
}

static Wide draw_least(KitRandom *random, Interval range)
{
    (void)random;
    return range.low;
}

static Wide draw_greatest(KitRandom *random, Interval range)
{
    (void)random;
    return range.high;
}

/* Sorted, and then turned round by some places. */
static void order_rotated(KitRandom *random, int64_t *values, size_t count)
{
    size_t shift = (size_t)kit_between(random, 1, (int)count - 1);
    int64_t *sorted = memcpy(allocate(count, sizeof *sorted), values, count * sizeof *values);

    kit_sort(sorted, count);
    for (size_t i = 0; i < count; i++)
        values[i] = sorted[(i + shift) % count];
    free(sorted);
}

const Shape VALUE_SHAPES[] = {
    {"uniform", 16, .traits = MAY_WRAP},
    {"small", 36, .traits = MAY_WRAP | IS_SMALL},
    {"max", 8, .planned = {1, HAS_FREE_NUMBER, .with = "whole"}, .traits = CONCENTRATES},
    {"min", 4, .planned = {1, HAS_FREE_NUMBER}, .traits = IS_LEAST},
    {"bounds", 16, .planned = {1, HAS_FREE_NUMBER, .is_chancy = true}, .traits = CONCENTRATES},
    {"narrow", 20, .planned = {1, HAS_FREE_NUMBER}, .traits = MAY_WRAP},
    {"powers", 8, .planned = {1, PLAIN}},
    {"squares", .weight = 4},
    {"primes", 4, .planned = {1, PLAIN}},
    {"log-scale", 8, .traits = MAY_WRAP | CONCENTRATES},
    {"zero", .weight = 4},
    {"round", 2, .value = draw_round, .planned = {1, ARITHMETIC, .is_chancy = true},
     .needs = HAS_LARGE_NUMBER, .suits = ARITHMETIC},
    {"modulus-multiples", 1, .value = draw_modulus_multiple,
     .planned = {1, PLAIN, .is_chancy = true}, .needs = HAS_MODULUS_ROOM},
    {"perfect-powers", 1, .value = draw_perfect_power,
     .planned = {1, ARITHMETIC, .is_chancy = true}, .needs = HAS_LARGE_NUMBER, .suits = ARITHMETIC},
    {"fibonacci-numbers", 1, .value = draw_fibonacci, .needs = HAS_LARGE_NUMBER},
    {"largest-primes", 1, .value = draw_largest_prime, .planned = {1, ARITHMETIC},
     .traits = IS_COSTLY, .needs = HAS_LARGE_NUMBER},
    {"prime-squares", 1, .value = draw_prime_square, .planned = {1, ARITHMETIC},
     .traits = IS_COSTLY, .needs = HAS_LARGE_NUMBER},
    {"semiprimes", 1, .value = draw_semiprime, .planned = {1, ARITHMETIC}, .traits = IS_COSTLY,
     .needs = HAS_LARGE_NUMBER},
    {"pseudoprimes", 1, .value = draw_pseudoprime, .planned = {1, PLAIN, .is_chancy = true},
     .traits = IS_COSTLY, .needs = HAS_LARGE_NUMBER, .suits = ARITHMETIC},
    {"carmichael", 1, .value = draw_carmichael, .planned = {1, ARITHMETIC}, .traits = IS_COSTLY,
     .needs = HAS_LARGE_NUMBER},
    {"highly-composite", 1, .value = draw_highly_composite,
     .planned = {1, PLAIN, .is_chancy = true}, .traits = IS_COSTLY, .needs = HAS_LARGE_NUMBER},
    {"anti-unordered-map", 0, .planned = {1, HAS_WIDE_VALUES}, .traits = IS_KILLER},
    {"anti-dict", 0, .planned = {1, HAS_WIDE_VALUES}, .traits = IS_KILLER},
    {0},
};

const Shape ORDER_SHAPES[] = {
    {"unsorted", .weight = 10},
    {"sorted", 1, .planned = {1}},
    {"reversed", 1, .planned = {1, HAS_NO_TREE_OR_STRING}},
    {"constant", 1, .planned = {1, PLAIN}},
    {"sawtooth", 1, .planned = {1, HAS_NO_TREE_OR_STRING}},
    {"few-values", 1, .planned = {1, PLAIN}},
    {"outlier", 1, .planned = {1, PLAIN}, .traits = CONCENTRATES},
    {"zigzag", .weight = 1},
    {"organ-pipe", .weight = 1},
    {"nearly-sorted", .weight = 1},
    {"rotated", 1, .order = order_rotated},
    {"anti-quicksort", 0, .planned = {1, HAS_VALUES_TO_SORT}, .traits = IS_KILLER},
    {"anti-median", 0, .planned = {1, HAS_VALUES_TO_SORT}, .traits = IS_KILLER},
    {0},
};

/* A program often stops as soon as it meets its target, so the work is greatest where the target is
 * out of reach. */
const Shape TARGET_SHAPES[] = {
    {"any-targets", .weight = 20},
    {"low-targets", 1, .value = draw_least, .planned = {1}},
    {"high-targets", 1, .value = draw_greatest, .planned = {1}},
    {0},
};
