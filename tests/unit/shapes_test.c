/* Each shape makes what its name promises. The checks read the input's text, and use arithmetic of
 * their own. */
#include "harness/described.h"
#include "harness/harness.h"

#include "base/hash.h"
#include "description/edit/vary.h"
#include "description/generate/default_plan.h"
#include "description/generate/generate.h"
#include "description/generate/shapes/shapes.h"
#include "description/rules/properties.h"
#include "search/engine/constants.h"

enum { MOST_VALUES = 64 };

static void read_values(const char *text, Wide values[MOST_VALUES])
{
    char *end;

    for (int i = 0; i < MOST_VALUES; i++, text = end)
        values[i] = strtoll(text, &end, 10);
}

static Wide least_factor(Wide n)
{
    for (int64_t factor = 2; (Wide)factor * factor <= n; factor++)
        if ((int64_t)n % factor == 0)
            return factor;
    return n;
}

static Wide power_modulo(Wide base, Wide exponent, Wide n)
{
    if (!exponent)
        return 1;
    Wide half = power_modulo(base, exponent / 2, n);
    return half * half % n * (exponent % 2 ? base : 1) % n;
}

/* Halves the exponent for as long as the power is 1. */
static bool passes_round(Wide n, Wide base)
{
    Wide exponent = n - 1;

    while (exponent % 2 == 0 && power_modulo(base, exponent, n) == 1)
        exponent /= 2;
    Wide power = power_modulo(base, exponent, n);
    return power == 1 || (power == n - 1 && exponent < n - 1);
}

static bool is_prime_value(const Wide *v)
{
    return least_factor(v[0]) == v[0];
}

static bool is_prime_square(const Wide *v)
{
    return least_factor(v[0]) * least_factor(v[0]) == v[0];
}

static bool is_close_semiprime(const Wide *v)
{
    Wide p = least_factor(v[0]), q = v[0] / p;

    return q > p && q < p + 200 && least_factor(q) == q;
}

static bool is_pseudoprime(const Wide *v)
{
    return !is_prime_value(v) && passes_round(v[0], 2);
}

/* Korselt's criterion. */
static bool is_carmichael(const Wide *v)
{
    for (Wide rest = v[0]; rest > 1;) {
        Wide p = least_factor(rest);
        rest /= p;
        if (p == v[0] || rest % p == 0 || (v[0] - 1) % (p - 1))
            return false;
    }
    return true;
}

static int count_divisors(Wide n)
{
    int count = 0;

    for (int64_t d = 1; (Wide)d * d <= n; d++)
        count += (int64_t)n % d ? 0 : (Wide)d * d < n ? 2 : 1;
    return count;
}

static bool has_most_divisors_to_5000(const Wide *v)
{
    static int most;

    for (int n = most ? 5001 : 1; n <= 5000; n++)
        most = MAX(most, count_divisors(n));
    return count_divisors(v[0]) == most;
}

static bool has_many_divisors(const Wide *v)
{
    return count_divisors(v[0]) >= 200;
}

static bool is_next_to_large_cube(const Wide *v)
{
    return v[0] == (Wide)1000000 * 1000000 * 1000000 - 1;
}

static bool is_leap_century(const Wide *v)
{
    return v[0] % 400 == 0;
}

static bool is_zero_modulo(const Wide *v)
{
    return v[0] % 1000000007 == 0 || v[0] % 998244353 == 0;
}

static bool sums_to_zero_modulo(const Wide *v)
{
    Wide sum = 0;

    for (int i = 1; i <= v[0]; i++)
        sum += v[i];
    return is_zero_modulo(&sum);
}

static bool takes_euclid_long(const Wide *v)
{
    int steps = 0;

    for (Wide a = v[0], b = v[1]; b; steps++) {
        Wide rest = a % b;
        a = b;
        b = rest;
    }
    return steps >= 85;
}

static Wide right_angle_gap(const Wide *v)
{
    return v[0] * v[0] + v[1] * v[1] - v[2] * v[2];
}

static Wide target_radius_gap(const Wide *v)
{
    return right_angle_gap((Wide[]){v[2], v[3], v[1]});
}

static Wide product_gap(const Wide *v)
{
    return v[0] * v[1] - v[2];
}

static Wide proportion_gap(const Wide *v)
{
    return v[0] * v[3] - v[1] * v[2];
}

static Wide discriminant(const Wide *v)
{
    return v[1] * v[1] - 4 * v[0] * v[2];
}

static Wide twice_the_area(const Wide *v)
{
    return proportion_gap((Wide[]){v[2] - v[0], v[3] - v[1], v[4] - v[0], v[5] - v[1]});
}

static Wide touching_gap(const Wide *v)
{
    return right_angle_gap((Wide[]){v[3] - v[0], v[4] - v[1], v[2] + v[5]});
}

/* The in-circle determinant, for points that are not on a line. */
static bool is_concyclic(const Wide *v)
{
    Wide x[3], y[3], sum = 0;

    for (size_t i = 0; i < 3; i++) {
        x[i] = v[2 * i] - v[6];
        y[i] = v[2 * i + 1] - v[7];
    }
    for (int i = 0; i < 3; i++)
        sum += (x[i] * x[i] + y[i] * y[i]) *
               (x[(i + 1) % 3] * y[(i + 2) % 3] - x[(i + 2) % 3] * y[(i + 1) % 3]);
    return !sum && twice_the_area(v);
}

#define POINTS "; where; -1e6 <= a, b, c, d, e, f, g, h <= 1e6"

static const struct {
    const char *name, *shape, *description;
    bool (*holds)(const Wide *values);
    int least_share; /* Per cent of the draws. */
} NUMBERS[] = {
    {"largest primes", "largest-primes", "n; where; 1 <= n <= 1e9", is_prime_value, 100},
    {"squares of primes", "prime-squares", "n; where; 1e6 <= n <= 1e9", is_prime_square, 90},
    {"semiprimes", "semiprimes", "n; where; 1e6 <= n <= 1e9", is_close_semiprime, 80},
    {"pseudoprimes", "pseudoprimes", "n; where; 1 <= n <= 1e6", is_pseudoprime, 100},
    {"pseudoprimes in a narrow range", "pseudoprimes", "n; where; 5e9 <= n <= 9e9", is_pseudoprime,
     90},
    {"Carmichael numbers", "carmichael", "n; where; 1 <= n <= 1e15", is_carmichael, 90},
    {"small Carmichael numbers", "carmichael", "n; where; 1 <= n <= 1e4", is_carmichael, 100},
    {"most divisors", "highly-composite", "n; where; 1 <= n <= 5000", has_most_divisors_to_5000,
     25},
    {"many divisors in a narrow range", "highly-composite", "n; where; 9e8 <= n <= 1e9",
     has_many_divisors, 90},
    {"cubes", "perfect-powers", "n; where; 1 <= n <= 1e18", is_next_to_large_cube, 4},
    {"years", "round", "y; where; 1583 <= y <= 9999", is_leap_century, 10},
    {"multiples of a modulus", "modulus-multiples", "n; where; 1 <= n <= 1e18", is_zero_modulo, 55},
    {"sums", "modulus-sum", "n; a[n]; where; 1 <= n <= 40; 1 <= a <= 1e9", sums_to_zero_modulo, 75},
    {"Fibonacci pairs", "euclid", "a b; where; 1 <= a, b <= 1e18", takes_euclid_long, 100},
    {"concyclic points", "concyclic", "a b c d e f g h" POINTS, is_concyclic, 30},
};

TABLE(a_shape_makes_its_numbers, NUMBERS)
{
    enum { DRAWS = 50 };
    const FillPlan *plan = plan_of(row->description);
    Wide values[MOST_VALUES];
    int held = 0;

    for (int seed = 0; seed < DRAWS; seed++) {
        read_values(generated(plan, (Draw){row->shape, seed, 100}), values);
        held += row->holds(values);
    }
    assert_in_range(100 * held / DRAWS, row->least_share, 100);
}

static const struct {
    const char *name;
    int64_t limit;
    int bases[12];
} WEAK_TESTS[] = {
    {"2 and 3", 10000000, {2, 3}},
    {"31 and 73", 10000000, {31, 73}},
    {"2 to 5", 1000000000, {2, 3, 5}},
    {"2 to 7", 4000000000, {2, 3, 5, 7}},
    {"2, 7 and 61", 1000000000000, {2, 7, 61}},
    {"2, 13, 23 and 1662803", 2000000000000, {2, 13, 23, 1662803}},
    {"2 to 11", 3000000000000, {2, 3, 5, 7, 11}},
    {"2 to 13", 10000000000000, {2, 3, 5, 7, 11, 13}},
    {"2, 3, 7, 61 and 24251", 100000000000000, {2, 3, 7, 61, 24251}},
    {"2 to 19", 1000000000000000000, {2, 3, 5, 7, 11, 13, 17, 19}},
    {"2 to 31", 9000000000000000000, {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31}},
};

TABLE(a_pseudoprime_fools_the_bases, WEAK_TESTS)
{
    const FillPlan *plan = plan_of(format("n; where; 1 <= n <= %lld", (long long)row->limit));
    bool is_fooled = false;

    for (int seed = 0; seed < 60 && !is_fooled; seed++) {
        Wide n = strtoll(generated(plan, (Draw){"pseudoprimes", seed, 100}), NULL, 10);
        bool passes = true;
        for (const int *base = row->bases; *base; base++)
            passes &= passes_round(n, *base);
        /* A prime passes for every base. */
        for (int base = 2; base < 100 && passes; base++)
            is_fooled |= !passes_round(n, base);
    }
    assert_true(is_fooled);
}

static const struct {
    const char *name, *shape, *description;
    Wide (*gap)(const Wide *values);
} RELATIONS[] = {
    {"right triangles", "pythagorean", "a b c; where; 1 <= a, b, c <= 1e9", right_angle_gap},
    {"a point on a circle", "pythagorean",
     "n r; n times: x y; where; 1 <= n <= 9; 1 <= r <= 1e9; -1e9 <= x, y <= 1e9",
     target_radius_gap},
    {"products", "product", "a b c; where; 1 <= a, b <= 1e9; 1 <= c <= 1e18", product_gap},
    {"fractions", "proportion", "a b; c d; where; 1 <= a, b, c, d <= 1e18", proportion_gap},
    {"quadratics", "double-root", "a b c; where; -1e9 <= a, b, c <= 1e9", discriminant},
    {"points on a line", "collinear", "3 times: x y; where; -1e9 <= x, y <= 1e9", twice_the_area},
    {"circles", "tangent", "2 times: x y r; where; -1e9 <= x, y <= 1e9; 1 <= r <= 1e9",
     touching_gap},
};

TABLE(a_relation_is_met_and_missed_by_one_between_large_values, RELATIONS)
{
    const FillPlan *plan = plan_of(row->description);
    Wide values[MOST_VALUES];
    int met = 0, missed = 0;

    for (int seed = 0; seed < 100; seed++) {
        read_values(generated(plan, (Draw){row->shape, seed, 100}), values);
        Wide gap = row->gap(values);
        if (MAX(values[2], -values[2]) < 10000000)
            continue;
        met += gap == 0;
        missed += gap == 1 || gap == -1;
    }
    assert_in_range(met, 15, 100);
    assert_in_range(missed, 8, 100);
}

static bool is_rotation(const char *s, const char *t)
{
    return strstr(format("%s%s", s, s), t) && strcmp(s, t) != 0;
}

static bool is_prefix(const char *s, const char *t)
{
    return text_starts_with(s, t);
}

static bool is_suffix(const char *s, const char *t)
{
    return text_ends_with(s, t);
}

static bool differs_once(const char *s, const char *t)
{
    int differences = 0;

    for (; *s; s++, t++)
        differences += *s != *t;
    return differences == 1;
}

static bool overlaps_in_text(const char *text, const char *pattern)
{
    for (const char *at = strstr(text, pattern), *next; at && (next = strstr(at + 1, pattern));
         at = next)
        if (next < at + strlen(pattern))
            return true;
    return false;
}

static bool overlaps_in_later_text(const char *pattern, const char *text)
{
    return overlaps_in_text(text, pattern);
}

#define STRINGS_OF(first, second) \
    "s; t; where; s, t in [a-z]; 1 <= len(s) <= " #first "; 1 <= len(t) <= " #second

static const struct {
    const char *name, *shape, *description;
    bool (*holds)(const char *first, const char *second);
} ECHOES[] = {
    {"rotations", "rotation+all-letters", STRINGS_OF(50, 50), is_rotation},
    {"prefixes", "prefix+all-letters", STRINGS_OF(50, 20), is_prefix},
    {"suffixes", "suffix+all-letters", STRINGS_OF(50, 20), is_suffix},
    {"near copies", "near-copy+all-letters", STRINGS_OF(50, 50), differs_once},
    {"rows of one repetition", "rotation+all-letters",
     "2 times: s; where; s in [a-z]; 1 <= len(s) <= 50", is_rotation},
    {"text first", "overlapping+bordered+one-short", STRINGS_OF(200, 200), overlaps_in_text},
    {"pattern first", "overlapping+bordered+one-short", STRINGS_OF(100, 200),
     overlaps_in_later_text},
};

TABLE(a_string_echoes_an_earlier_one, ECHOES)
{
    const FillPlan *plan = plan_of(row->description);
    char first[256], second[256];
    int held = 0;

    for (int seed = 0; seed < 40; seed++) {
        assert_int_equal(
            sscanf(generated(plan, (Draw){row->shape, seed, 100}), "%255s%255s", first, second), 2);
        held += row->holds(first, second);
    }
    assert_in_range(held, 12, 40);
}

TEST(the_default_plan_has_each_killer_with_a_target_at_either_end)
{
    const FillPlan *plan = plan_of("n x; a[n]; where; 1 <= n <= 50; 1 <= x, a <= 1e9");
    DefaultTests tests = default_plan(plan);
    Wide values[MOST_VALUES];
    int low = 0, high = 0;

    FOR_EACH (test, &tests)
        if (family_menace(plan, test->family) == MENACE_KILLER) {
            read_values(generated(plan, (Draw){test->family, 1, 100}), values);
            low += values[1] == 1;
            high += values[1] == 1000000000;
        }
    assert_int_equal(low, 4);
    assert_int_equal(high, 4);
}

static const struct {
    const char *name, *description;
} AWKWARD[] = {
    {"the widest range", "n k; n times: x y r; where; 1 <= n <= 9; -9e18 <= k, x, y, r <= 9e18"},
    {"negative values", "n k; n times: x y; where; 0 <= n <= 9; -1e9 <= k, x, y <= -5"},
    {"a narrow range", "a b c d e f g h; where; 999999990 <= a, b, c, d, e, f, g, h <= 1e9"},
    {"two values", "n k; a[n]; where; 1 <= n <= 9; 0 <= k, a <= 1"},
    {"empty strings", "n; s; n times: t; where; 0 <= n <= 4; s in [a-c]; t in [b]; 0 <= len(s) <= "
                      "9; 1 <= len(t) <= 12"},
    {"a grid", "h w; h times: s; where; 1 <= h, w <= 9; len(s) == w; s in [.#]"},
};

/* Under the sanitizers, this also finds a shape whose arithmetic overflows. */
TABLE(every_shape_gives_a_valid_input, AWKWARD)
{
    const FillPlan *plan = plan_of(row->description);

    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        for (const Shape *shape = aspect_shapes(plan, aspect);
             shape->name && aspect_applies(plan, aspect); shape++)
            for (int seed = 0; seed < 6; seed++) {
                const char *input =
                    generated(plan, (Draw){shape->name, seed, seed % 2 ? 100 : 1 + 20 * seed});
                EXPECT(accepts(plan, input), "%s:\n%s", shape->name, input);
            }
}

TEST(no_two_shapes_have_one_name)
{
    AUTO(Strings) names = {0};
    const FillPlan *plan = plan_of("n; where; 1 <= n <= 9");

    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        for (const Shape *shape = aspect_shapes(plan, aspect); shape->name; shape++) {
            EXPECT(!strings_contain(&names, shape->name), "%s is there twice", shape->name);
            strings_add(&names, shape->name);
        }
}

TEST(joined_remainders_are_those_that_counting_finds)
{
    for (int a = 1; a <= 12; a++)
        for (int b = 1; b <= 12; b++)
            for (int remainders = 0; remainders < a * b; remainders++) {
                Congruence all = {a, remainders % a}, next = {b, remainders / a};
                int least = 0;
                while (least < a * b && (least % a != all.remainder || least % b != next.remainder))
                    least++;
                assert_int_equal(congruence_join(&all, next, 1000), least < a * b);
                assert_int_equal(all.remainder, least < a * b ? least : remainders % a);
            }
}

static bool has_four_remainders(const char *input)
{
    int64_t x = strtoll(input, NULL, 10);

    return x % 97 == 3 && x % 101 == 55 && x % 103 == 17 && x % 107 == 90;
}

static bool sum_is_five_modulo(const char *input)
{
    Wide values[MOST_VALUES], sum = 0;

    read_values(input, values);
    for (int i = 1; i <= values[0]; i++)
        sum += values[i];
    return values[0] > 2 && sum % 1000000007 == 5;
}

static bool has_overlapping_word(const char *input)
{
    return strstr(input, "ionizationization");
}

static bool has_spelled_word(const char *input)
{
    return strstr(input, "qzqzq");
}

#define WORD "s; where; s in [a-z]; 1 <= len(s) <= 50"

static const struct {
    const char *name, *description, *source;
    bool (*holds)(const char *input);
} HINTED[] = {
    {"remainders", "x; where; 1 <= x <= 1e18",
     "if (x % 97 == 3 && x % 101 == 55 && (x % 103) == 17 && x % 107 == 90)", has_four_remainders},
    {"a named modulus", "n; a[n]; where; 5 <= n <= 9; 1 <= a <= 2e9",
     "const int M = 1e9 + 7; bool f() { return sum % M != 5; }", sum_is_five_modulo},
    {"a defined modulus", "n; a[n]; where; 5 <= n <= 9; 1 <= a <= 2e9",
     "#define M 1'000'000'007\nbool f() { return sum % M == 5; }", sum_is_five_modulo},
    {"a word", WORD, "strstr(s, \"ionization\");", has_overlapping_word},
    {"a word in letters", WORD, "if (s[i] == 'q' && s[i + 1] == 'z' && s[i + 2] == 'q') n++;",
     has_spelled_word},
};

TABLE(one_edit_follows_what_a_source_spells_out, HINTED)
{
    AUTO(Hints) hints = {0};
    const FillPlan *plan = plan_of(row->description);
    bool is_found = false;
    KitRandom random;
    Error err;

    constants_find_in(row->source, &hints);
    kit_seed(&random, 1, 1);
    for (int seed = 0; seed < 1000 && !is_found; seed++) {
        AUTO(Instance) instance = {0};
        EXPECT_OK(description_generate(plan, (Draw){"random", seed, 100}, &instance, NULL, &err));
        is_found =
            instance_vary(plan, &instance, &random, &hints) && row->holds(text_of(&instance));
    }
    assert_true(is_found);
}

/* A plan could ask for only one of two shapes that have the same name. */
TEST(each_shape_has_a_name_of_its_own)
{
    AUTO(Strings) names = {0};

    for (Aspect aspect = 0; aspect < ASPECT_STRUCTURE; aspect++)
        for (const Shape *shape = aspect_shapes(NULL, aspect); shape->name; shape++) {
            EXPECT(!strings_contain(&names, shape->name) && !property_with_shape(shape->name),
                   "two shapes are called %s", shape->name);
            strings_add(&names, shape->name);
        }
}

/* If this fails, stored cases would drift: raise DRAW_VERSION, unless no release has had this one,
 * and then put the new digest here. */
TEST(draws_are_those_of_their_version)
{
    const Strings *names = STRINGS("tree-queries", "words", "multiset", "mended", "simple-graph");
    Hash hash = hash_start();

    FOR_EACH (name, names)
        for (int seed = 1; seed <= 20; seed++) {
            const char *input = generated(plan_of_fixture(*name), (Draw){NULL, seed, seed});
            hash_field(&hash, str(input));
        }
    Digest digest = hash_finish(&hash);
    assert_string_equal(format("%d %.16s", DRAW_VERSION, digest.hex), "2 15f13eb53bc1643b");
}
