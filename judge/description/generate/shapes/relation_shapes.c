/* Exact relations between large values, and their near misses: what floating point, a product that
 * overflows, or < for <= gets wrong. wish_relations.c plants them. */
#include "description/generate/shapes/relation_shapes.h"

#include "description/arithmetic.h"
#include "description/generate/shapes/hard_numbers.h"

static bool is_near_miss(KitRandom *random)
{
    return kit_chance(random, 45);
}

/* From the upper half, and at least 1. */
static Wide draw_up_to(KitRandom *random, Wide most)
{
    int64_t top = (int64_t)MAX(most, 1);

    return kit_between64(random, top / 2 + top % 2, top);
}

static void set_values(Tuple *tuple, const Wide *values)
{
    memcpy(tuple->values, values, tuple->count * sizeof *values);
}

/* Gives the value either sign, where its range has both. */
static void turn_at_random(KitRandom *random, Tuple *tuple, size_t index)
{
    if (-tuple->values[index] >= tuple->ranges[index].low && kit_chance(random, 50))
        tuple->values[index] = -tuple->values[index];
}

typedef struct {
    Wide p, q, r, s;
} Matrix;

/* With p s - q r = 1, and entries from 0 to `most`. Adding one row to the other keeps that. */
static Matrix draw_unimodular(KitRandom *random, Wide most)
{
    Matrix m = {1, 0, 0, 1};

    for (;;) {
        Wide first = m.p + m.r, second = m.q + m.s;
        if (MAX(first, second) > most)
            return m;
        m = kit_chance(random, 50) ? (Matrix){first, second, m.r, m.s}
                                   : (Matrix){m.p, m.q, first, second};
    }
}

/* a^2 + b^2 - c^2 = miss, which is -1, 0 or 1, and c <= most. Berggren's three maps keep that
 * difference, so a walk from a small solution gives a large one. */
static void draw_triple(KitRandom *random, Wide most, int miss, Wide triple[3])
{
    Wide a = miss >= 0, b = miss > 0, c = 1;

    for (int failures = 0; failures < 4;) {
        int way = kit_between(random, 0, 2);
        Wide x = way == 0 ? -a : a, y = way == 1 ? -b : b, next = 2 * x + 2 * y + 3 * c;
        if (next > most) {
            failures++;
            continue;
        }
        a = wide_abs(x + 2 * y + 2 * c);
        b = wide_abs(2 * x + y + 2 * c);
        c = next;
    }
    Wide scale = miss ? 1 : MAX(most / c, 1);
    triple[0] = a * scale;
    triple[1] = b * scale;
    triple[2] = c * scale;
}

static int draw_miss(KitRandom *random)
{
    return is_near_miss(random) ? 2 * kit_between(random, 0, 1) - 1 : 0;
}

/* a^2 + b^2 = c^2 */
static void relate_pythagorean(KitRandom *random, Tuple *tuple)
{
    draw_triple(random, tuple->most, draw_miss(random), tuple->values);
    for (size_t i = 0; i < tuple->count; i++)
        turn_at_random(random, tuple, i);
}

/* a b = c */
static void relate_product(KitRandom *random, Tuple *tuple)
{
    Wide most = draw_up_to(random, tuple->ranges[2].high),
         a = draw_up_to(random, MIN(tuple->ranges[0].high, whole_root(most, 2))),
         b = MIN(tuple->ranges[1].high, most / a);

    set_values(tuple, (Wide[]){a, b, a * b + draw_miss(random)});
}

/* a d = b c, as in equal fractions and parallel vectors. */
static void relate_proportion(KitRandom *random, Tuple *tuple)
{
    if (is_near_miss(random)) {
        Matrix m = draw_unimodular(random, tuple->most);
        set_values(tuple, kit_chance(random, 50) ? (Wide[]){m.p, m.q, m.r, m.s}
                                                 : (Wide[]){m.r, m.s, m.p, m.q});
        return;
    }
    Wide side = kit_log_between(random, 1, (int64_t)tuple->most), p = draw_up_to(random, side),
         q = draw_up_to(random, side), r = draw_up_to(random, tuple->most / side),
         s = draw_up_to(random, tuple->most / side);
    set_values(tuple, (Wide[]){p * r, q * r, p * s, q * s});
}

/* b^2 = 4 a c, or with a discriminant of 1 or -4; or b^2 = a c. */
static void relate_double_root(KitRandom *random, Tuple *tuple)
{
    Matrix m = draw_unimodular(random, whole_root(tuple->most / 2, 2));
    int miss = draw_miss(random);

    if (miss > 0) {
        set_values(tuple, (Wide[]){m.p * m.r, m.p * m.s + m.q * m.r, m.q * m.s});
    } else if (miss < 0) {
        m = draw_unimodular(random, whole_root(tuple->most / 4, 2));
        set_values(tuple, (Wide[]){m.p * m.p + m.r * m.r, 2 * (m.p * m.q + m.r * m.s),
                                   m.q * m.q + m.s * m.s});
    } else {
        Wide p = draw_up_to(random, whole_root(tuple->most / 2, 2)),
             q = draw_up_to(random, whole_root(tuple->most / 2, 2));
        set_values(tuple, (Wide[]){p * p, (kit_chance(random, 70) ? 2 : 1) * p * q, q * q});
    }
    turn_at_random(random, tuple, 1);
}

/* Neighbouring Fibonacci numbers, on which Euclid's algorithm takes the most steps. */
static void relate_euclid(KitRandom *random, Tuple *tuple)
{
    Wide before = 1, last = 1;

    while (before + last <= tuple->most) {
        last += before;
        before = last - before;
    }
    set_values(tuple, kit_chance(random, 50) ? (Wide[]){before, last} : (Wide[]){last, before});
}

/* The sum is 0 modulo a usual modulus. It moves the values down to such a sum, or else up. */
static void relate_modulus_sum(KitRandom *random, Tuple *tuple)
{
    Wide sum = 0, least = 0, most = 0;

    for (size_t i = 0; i < tuple->count; i++) {
        sum += tuple->values[i];
        least += tuple->ranges[i].low;
        most += tuple->ranges[i].high;
    }
    Wide modulus = draw_usual_modulus(random, most),
         missing = -wide_apply(OP_REMAINDER, sum, modulus);
    if (sum + missing < least || (sum + missing == 0 && modulus <= most))
        missing += modulus;
    for (size_t i = tuple->count; i-- && missing;) {
        Wide moved = wide_clamp(tuple->values[i] + missing, tuple->ranges[i]);
        missing -= moved - tuple->values[i];
        tuple->values[i] = moved;
    }
}

/* How wide a figure may be, in the ranges of the first point. */
static Wide figure_width(const Tuple *tuple)
{
    return MIN(MIN(tuple->ranges[0].high - tuple->ranges[0].low,
                   tuple->ranges[1].high - tuple->ranges[1].low),
               MIN(2 * tuple->most, INT64_MAX));
}

/* Mirrors the points at random, and moves them to somewhere within the ranges. A point starts at
 * every `stride` values. */
static void place_figure(KitRandom *random, Tuple *tuple, size_t stride)
{
    for (size_t axis = 0; axis < 2; axis++) {
        Interval shifts = {INT64_MIN, INT64_MAX};
        int sign = kit_chance(random, 50) ? 1 : -1;
        for (size_t i = axis; i < tuple->count; i += stride) {
            tuple->values[i] *= sign;
            shifts.low = MAX(shifts.low, tuple->ranges[i].low - tuple->values[i]);
            shifts.high = MIN(shifts.high, tuple->ranges[i].high - tuple->values[i]);
        }
        if (shifts.low > shifts.high)
            return;
        Wide shift = kit_between64(random, (int64_t)shifts.low, (int64_t)shifts.high);
        for (size_t i = axis; i < tuple->count; i += stride)
            tuple->values[i] += shift;
    }
}

/* Three points on a line, or a triangle of the least area. */
static void relate_collinear(KitRandom *random, Tuple *tuple)
{
    Wide width = MAX(figure_width(tuple), 1);
    Matrix m = draw_unimodular(random, width);

    if (!is_near_miss(random)) {
        Wide step = kit_log_between(random, 1, (int64_t)MAX(width / 2, 1)),
             x = draw_up_to(random, step), y = draw_up_to(random, step),
             near = kit_between64(random, 1, (int64_t)(width / step)),
             far = draw_up_to(random, width / step);
        m = (Matrix){near * x, near * y, far * x, far * y};
    }
    Wide points[3][2] = {{0, 0}, {m.p, m.q}, {m.r, m.s}};
    kit_shuffle(random, points, COUNT(points), sizeof *points);
    memcpy(tuple->values, points, sizeof points);
    place_figure(random, tuple, 2);
}

/* Four points on a circle. Each is a product of four Gaussian integers, with a choice of conjugates
 * that leaves its length as it is. */
static void relate_concyclic(KitRandom *random, Tuple *tuple)
{
    enum { FACTORS = 4 };
    int choices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Wide side = whole_root(figure_width(tuple) / 8, FACTORS), factors[FACTORS][2];

    for (int i = 0; i < 2 * FACTORS; i++)
        factors[i / 2][i % 2] = draw_up_to(random, side);
    kit_shuffle(random, choices, COUNT(choices), sizeof *choices);
    for (size_t point = 0; 2 * point < tuple->count; point++) {
        Wide x = 1, y = 0;
        for (int i = 0; i < FACTORS; i++) {
            Wide real = factors[i][0],
                 imaginary = choices[point] >> i & 1 ? factors[i][1] : -factors[i][1],
                 next = x * real - y * imaginary;
            y = x * imaginary + y * real;
            x = next;
        }
        tuple->values[2 * point] = x;
        tuple->values[2 * point + 1] = y;
    }
    tuple->values[tuple->count - 1] += draw_miss(random);
    place_figure(random, tuple, 2);
}

/* Two circles, as x y r, that touch from outside or from inside. */
static void relate_tangent(KitRandom *random, Tuple *tuple)
{
    Wide triple[3], most_radius = MIN(tuple->ranges[2].high, tuple->ranges[5].high);

    draw_triple(random, MIN(figure_width(tuple), most_radius), draw_miss(random), triple);
    Wide distance = triple[2], radius = draw_up_to(random, distance / 2), other = distance - radius;
    if (distance + radius <= most_radius && kit_chance(random, 40))
        other = distance + radius;
    set_values(tuple, (Wide[]){0, 0, radius, triple[0], triple[1], other});
    place_figure(random, tuple, 3);
}

#define PLANNED_WITH(offer)                                   \
    {                                                         \
        1, (offer) | HAS_NO_TREE_OR_STRING, .is_chancy = true \
    }

const Shape RELATION_SHAPES[] = {
    {"unrelated", .weight = 36},
    {"related", 18, .planned = {1, HAS_FREE_NUMBER | HAS_NO_TREE_OR_STRING},
     .traits = FOLLOWS_ROWS},
    {"pythagorean", 1, .relate = relate_pythagorean, .arity = 3,
     .planned = PLANNED_WITH(HAS_THREE_IN_A_ROW), .suits = HAS_THREE_IN_A_ROW},
    {"product", 1, .relate = relate_product, .arity = 3,
     .planned = PLANNED_WITH(HAS_THREE_IN_A_ROW), .suits = HAS_THREE_IN_A_ROW},
    {"double-root", 1, .relate = relate_double_root, .arity = 3,
     .planned = PLANNED_WITH(HAS_THREE_IN_A_ROW), .suits = HAS_THREE_IN_A_ROW},
    {"proportion", 1, .relate = relate_proportion, .arity = 4,
     .planned = PLANNED_WITH(HAS_TWO_IN_A_ROW), .suits = HAS_TWO_IN_A_ROW},
    {"euclid", 1, .relate = relate_euclid, .arity = 2,
     .planned = {1, HAS_TWO_IN_A_ROW | HAS_NO_TREE_OR_STRING}, .needs = HAS_LARGE_NUMBER},
    {"modulus-sum", 2, .relate = relate_modulus_sum,
     .planned = {2, HAS_MODULUS_ROOM | HAS_NO_TREE_OR_STRING}, .needs = HAS_LARGE_NUMBER},
    {"collinear", 3, .relate = relate_collinear, .arity = 6, .planned = PLANNED_WITH(0),
     .traits = IS_FIGURE, .needs = HAS_POINTS},
    {"concyclic", 2, .relate = relate_concyclic, .arity = 8, .planned = PLANNED_WITH(0),
     .traits = IS_FIGURE, .needs = HAS_POINTS},
    {"tangent", 2, .relate = relate_tangent, .arity = 6,
     .planned = PLANNED_WITH(HAS_THREE_IN_A_ROW), .traits = IS_FIGURE, .needs = HAS_POINTS},
    {0},
};
