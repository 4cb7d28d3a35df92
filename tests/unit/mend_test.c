/* Ordinary rules, which the generator meets by mending. */
#include "harness/described.h"
#include "harness/harness.h"

/* The checks below read these from the text, and share no code with descriptions. */
enum { MOST_N = 300 };

typedef struct {
    int64_t n, k, a[MOST_N], b[MOST_N];
} Arrays;

static bool read_arrays(const char *text, Arrays *in)
{
    char *rest;

    in->n = strtoll(text, &rest, 10);
    in->k = strtoll(rest, &rest, 10);
    for (int64_t i = 0; i < 2 * in->n && in->n <= MOST_N; i++)
        *(i < in->n ? &in->a[i] : &in->b[i - in->n]) = strtoll(rest, &rest, 10);
    return in->n >= 1 && in->n <= MOST_N && !strcmp(rest, "\n");
}

#define SUM(term)                           \
    __extension__({                         \
        __int128 sum = 0;                   \
        for (int64_t i = 0; i < in->n; i++) \
            sum += (term);                  \
        sum;                                \
    })
#define ALL(condition) (SUM(condition) == in->n)
#define A in->a[i]
#define B in->b[i]

static int64_t extreme(const Arrays *in, const int64_t *values, int sign)
{
    int64_t found = values[0];

    for (int64_t i = 0; i < in->n; i++)
        found = sign * values[i] > sign * found ? values[i] : found;
    return found;
}

static bool all_differ(const Arrays *in)
{
    for (int64_t j = 0; j < in->n; j++)
        if (SUM(A == in->a[j]) != 1)
            return false;
    return true;
}

static int64_t gcd(int64_t a, int64_t b)
{
    return b ? gcd(b, a % b) : a;
}

#define MOST(values) extreme(in, in->values, 1)
#define LEAST(values) extreme(in, in->values, -1)

/* Each is the rules of an input `n k; a[n]; b[n]`, and the same in C. */
#define ARRAY_RULES(X)                                                                             \
    X(equal_sums, "sum(a) == sum(b)", SUM(A) == SUM(B))                                            \
    X(narrow, "max(a) - min(a) <= 10", MOST(a) - LEAST(a) <= 10)                                   \
    X(zero_sum, "sum(a) == 0", SUM(A) == 0)                                                        \
    X(whole_mean, "sum(a) % n == 0", SUM(A) % in->n == 0)                                          \
    X(odd_sum, "sum(b) % 2 == 1", SUM(B) % 2 == 1)                                                 \
    X(given_sum, "sum(b) == k", SUM(B) == in->k)                                                   \
    X(enough, "k <= sum(a)", in->k <= SUM(A))                                                      \
    X(apart, "max(a) < min(b)", MOST(a) < LEAST(b))                                                \
    X(above_all, "k >= max(a)", in->k >= MOST(a))                                                  \
    X(top_is_n, "max(b) == n", MOST(b) == in->n)                                                   \
    X(products, "a >= 1; sum(a * b) <= 1e9", SUM(A *B) <= 1000000000)                              \
    X(squares, "sum(a * a) <= 1e9", SUM(A *A) <= 1000000000)                                       \
    X(walk, "abs(a - a[i - 1]) <= 1", ALL(!i || llabs(A - in->a[i - 1]) <= 1))                     \
    X(alternate, "b <= 2; b[i - 1] != b", ALL(!i || B != in->b[i - 1]))                            \
    X(climb, "a < a[i + 1]", ALL(!i || A > in->a[i - 1]))                                          \
    X(segments, "a <= b; b[i - 1] < a", ALL(A <= B && (!i || in->b[i - 1] < A)))                   \
    X(coprime, "a >= 1; gcd(a, b) == 1", ALL(gcd(A, B) == 1))                                      \
    X(multiples, "a % b == 0", ALL(A % B == 0))                                                    \
    X(distinct_sum, "distinct(a); sum(a) == k", all_differ(in) && SUM(A) == in->k)                 \
    X(packed, "distinct(a); max(a) - min(a) <= n", all_differ(in) && MOST(a) - LEAST(a) <= in->n)  \
    X(ordered_sum, "increasing(b); sum(b) == k", ALL(!i || B > in->b[i - 1]) && SUM(B) == in->k)   \
    X(between, "a <= b; sum(a) <= k <= sum(b)", ALL(A <= B) && SUM(A) <= in->k && in->k <= SUM(B)) \
    X(majority, "2 * max(b) > sum(b)", 2 * MOST(b) > SUM(B))                                       \
    X(some_zero, "count(a == 0) >= 1", SUM(A == 0) >= 1)                                           \
    X(few_positive, "k <= n; count(a > 0) <= k", SUM(A > 0) <= in->k)                              \
    X(one_differs, "count(a != b) == 1", SUM(A != B) == 1)                                         \
    X(either, "count(a < 0 and b < 9 or a == k) == n / 2",                                         \
      SUM((A < 0 && B < 9) || A == in->k) == in->n / 2)                                            \
    X(descents, "count(a[i - 1] > a) <= 1", SUM(i && in->a[i - 1] > A) <= 1)                       \
    X(one_top, "count(a == max(a)) == 1", SUM(A == MOST(a)) == 1)                                  \
    X(zeros_and_sum, "count(a == 0) == n / 3; sum(a) == 99",                                       \
      SUM(A == 0) == in->n / 3 && SUM(A) == 99)                                                    \
    X(deranged, "n >= 2; permutation(a); a != i",                                                  \
      all_differ(in) && ALL(A != i + 1 && A >= 1 && A <= in->n))

#define DEFINE_CHECK(name, rules, check) \
    static bool name(const Arrays *in)   \
    {                                    \
        return check;                    \
    }
ARRAY_RULES(DEFINE_CHECK)

#define AS_ROW(name, rules, check) {rules, name},
static const struct {
    const char *name;
    bool (*holds)(const Arrays *in);
} ARRAYS[] = {ARRAY_RULES(AS_ROW)};

#define ARRAY_BOUNDS "1 <= n <= 300; 1 <= k, b <= 1e9; -1e9 <= a <= 1e9"

static int64_t expect_kept(bool (*holds)(const Arrays *), const char *text)
{
    Arrays in;

    EXPECT(read_arrays(text, &in) && holds(&in), "the rules are broken by:\n%s", text);
    return in.n;
}

TABLE(generated_and_edited_inputs_keep, ARRAYS)
{
    enum { SEEDS = 8, EDITS = 12 };
    const FillPlan *plan =
        plan_of(format("n k; a[n]; b[n]; where; " ARRAY_BOUNDS "; %s", row->name));
    int edited = 0;

    for (int seed = 0; seed < SEEDS; seed++) {
        const char *small = generated(plan, (Draw){NULL, seed, 40});
        expect_kept(row->holds, small);
        assert_int_equal(
            expect_kept(row->holds, generated(plan, (Draw){seed ? "full" : "max", seed, 100})),
            MOST_N);
        AUTO(Strings) texts = edits_of(plan, EDIT_VARY, small, seed, EDITS);
        FOR_EACH (text, &texts)
            edited += expect_kept(row->holds, *text) != 0;
    }
    EXPECT(edited >= SEEDS * EDITS / 3, "only %d edits were mended", edited);
}

static bool has_four_rows(char *input, const void *row)
{
    return expect_kept(((typeof(*ARRAYS) *)row)->holds, input) >= 4;
}

TABLE(a_failure_at_four_rows_shrinks_to_them_under, ARRAYS)
{
    enum { TINY = 44 };
    const FillPlan *plan =
        plan_of(format("n k; a[n]; b[n]; where; " ARRAY_BOUNDS "; %s", row->name));
    const char *best = shrunk(plan, generated(plan, (Draw){"random", 1, 70}), has_four_rows, row);

    EXPECT(strlen(best) <= TINY, "it stops at:\n%s", best);
}

TABLE(many_tests_are_all_kept_under, ARRAYS)
{
    const FillPlan *plan =
        plan_of(format("t\nt times:\n  n k\n  a[n]\n  b[n]\nwhere\n1 <= t <= 40; "
                       "sum(n) <= 300; " ARRAY_BOUNDS "; %s",
                       row->name));
    const char *text = generated(plan, (Draw){"many-tests", 1, 100});

    EXPECT(accepts(plan, text) && strtol(text, NULL, 10) >= 36, "it made:\n%s", text);
}

/* Each first number can be 200. */
static const struct {
    const char *name, *start;
} LAYOUTS[] = {
    {"sum(a) == sum(b)", "n m; a[n]; b[m]; where; 1 <= m <= 50; 1 <= a, b <= 1e9"},
    {"sum(a) == k", "n; a[n]; k; where; 1 <= a, k <= 1e9"},
    {"sum(a) == 0", "n; a[n]; where; a in {-1, 1}"},
    {"sum(p) == 1", "n; p[n]; where; 0 <= p <= 1; decimals(p) <= 6"},
    {"sum(w) == 1e6", "n; n - 1 times: u v w; where; 1 <= u, v <= n; 1 <= w <= 1e9; tree(u, v)"},
    {"sum(r - l + 1) <= 1e4", "n; n times: l r; where; 1 <= l <= r <= 1e9"},
    {"sum(x) == 0", "n; n times: x y; where; -20 <= x, y <= 20; distinct(x, y)"},
    {"a[n] - a[1] <= 10", "n; a[n]; where; 1 <= a <= 1e9; nondecreasing(a)"},
    {"max(p) - min(p) <= 1000", "n; p[n]; where; 2 <= p <= 1e9; prime(p)"},
    {"a != b", "n; a[n]; b[n]; where; 1 <= a, b <= 5; rearrangement(a, b)"},
    {"a + b <= c", "n; n times: a b c; where; 1 <= a, b, c <= 1e9"},
    {"a * d != b * c", "n; n times: a b c d; where; 0 <= a, b, c, d <= 3"},
    {"(a != c or b != d)", "n; n times: a b c d; where; 1 <= a, b, c, d <= 2"},
    {"s != t", "n; n times: s t; where; s, t in [ab]; len(s), len(t) <= 2"},
    {"count(s[i] != t[i]) == 1", "n; s; t; where; s, t in [a-z]; len(s), len(t) == n"},
    {"count(s == \"x\") == 3", "n; s; where; s in [a-z]; len(s) == n"},
    {"count(s == \"END\") == 1", "n; n times: s; where; s in [A-Z]; len(s) <= 5"},
    {"sum(count(a == 0)) == 1", "n; n times: a[5]; where; 0 <= a <= 9"},
    {"count(2) == n / 2", "n\nn times:\n  one of:\n    1 x\n    2\nwhere\n1 <= x <= 9"},
    {"count(x^2 + y^2 == r^2) >= 1",
     "n; n times: x y r; where; -1e9 <= x, y <= 1e9; 1 <= r <= 1e9"},
};

TABLE(the_limit_is_reached_under, LAYOUTS)
{
    const FillPlan *plan = plan_of(format("%s\n1 <= n <= 200\n%s", row->start, row->name));

    for (int seed = 0; seed < 3; seed++) {
        const char *text = generated(plan, (Draw){seed ? "random" : "full", seed, 100});
        EXPECT(accepts(plan, text) && strtol(text, NULL, 10) == 200, "it made:\n%s", text);
    }
}

static const struct {
    const char *name;
    int64_t most;
} CRAMPED[] = {{"sum(a) <= 5050", 100}, {"max(a) - min(a) <= 10", 11}};

TABLE(distinct_values_fill_the_room_that_is_left_by, CRAMPED)
{
    const FillPlan *plan =
        plan_of(format("n; a[n]; where; 1 <= n <= 2e5; 1 <= a <= 1e9; distinct(a); %s", row->name));

    assert_int_equal(strtol(generated(plan, (Draw){"random", 1, 100}), NULL, 10), row->most);
}

TEST(a_mended_array_keeps_its_shape)
{
    const FillPlan *plan =
        plan_of("n k; a[n]; b[n]; where; " ARRAY_BOUNDS "; sum(b) == 1e8; max(a) - min(a) <= 1e6");
    Arrays arrays = {0}, *in = &arrays;

    assert_true(read_arrays(generated(plan, (Draw){"sorted", 1, 100}), in));
    assert_true(ALL(!i || (in->a[i - 1] <= A && in->b[i - 1] <= B)));
    assert_true(SUM(i && in->a[i - 1] < A && in->b[i - 1] < B) > MOST_N * 9 / 10);
}

/* Of `n; a[n]` with up to 300 rows. */
static const struct {
    const char *name, *family;
    int64_t least_n, least_peak;
} PEAKS[] = {
    {"1 <= a < n; sum(a) == 2n - 2", "max", 300, 299},
    {"1 <= a < n; sum(a) == 2n - 2", "outlier", 300, 299},
    {"1 <= a < n; sum(a) == 2n - 2", "bounds", 300, 150},
    {"0 <= a <= 300; sum(a) <= 300", "outlier", 300, 300},
    {"0 <= a <= 1e9; sum(a) <= 1e9", "log-scale", 300, 100000000},
    {"1 <= a <= 300; sum(a) <= 300", "outlier", 150, 149},
    {"1 <= a <= 300; sum(a) <= 300", "max", 30, 269},
    {"1 <= a <= 1e9; increasing(a); sum(a) <= 1e6", "outlier", 300, 900000},
    {"1 <= a <= 1e9; sum(a * a) <= 1e8", "max", 300, 9000},
};

/* The greatest number after the first. */
static int64_t peak_of(const char *text)
{
    int64_t peak = 0;

    for (char *rest = strchr(text, '\n'); rest[1];) {
        int64_t value = strtoll(rest, &rest, 10);
        peak = MAX(peak, value);
    }
    return peak;
}

TABLE(a_shape_concentrates_the_total_under, PEAKS)
{
    const FillPlan *plan = plan_of(format("n; a[n]; where; 2 <= n <= 300; %s", row->name));
    const char *text = generated(plan, (Draw){row->family, 1, 100});

    EXPECT(strtol(text, NULL, 10) >= row->least_n && peak_of(text) >= row->least_peak,
           "%s made:\n%s", row->family, text);
}

TEST(mixed_inputs_have_both_flat_and_concentrated_sums)
{
    enum { SEEDS = 60 };
    const FillPlan *plan = plan_of("n; a[n]; where; 2 <= n <= 300; 1 <= a < n; sum(a) == 2n - 2");
    int peaked = 0, flat = 0;

    for (int seed = 0; seed < SEEDS; seed++) {
        int64_t peak = peak_of(generated(plan, (Draw){NULL, seed, 100}));
        peaked += peak >= 150;
        flat += peak <= 20;
    }
    EXPECT(peaked >= SEEDS / 8 && flat >= SEEDS / 3, "%d peaked, %d flat", peaked, flat);
}

static bool is_offered(const char *description, const char *input, int among, const char *wanted)
{
    AUTO(Strings) texts = edits_of(plan_of(description), EDIT_SIMPLIFY, input, 0, among);

    return strings_contain(&texts, wanted);
}

TEST(shrinking_merges_cells_under_a_sum)
{
    const char *zero_sum = "n; a[n]; where; 2 <= n <= 9; |a| <= 100; sum(a) == 0",
               *input = "6\n70 80 50 -60 -70 -70\n";

    assert_true(is_offered(zero_sum, input, 60, "5\n100 100 -60 -70 -70\n"));
    assert_true(is_offered(zero_sum, input, 60, "5\n70 80 50 -100 -100\n"));
}

TEST(shrinking_a_long_input_first_lowers_all_values)
{
    AUTO(Buf) input = {0};
    AUTO(Buf) ones = {0};

    for (int i = 0; i <= 500; i++) {
        buf_printf(&input, "%d%c", i ? 1000 + i : 500, i % 500 ? ' ' : '\n');
        buf_printf(&ones, "%d%c", i ? 1 : 500, i % 500 ? ' ' : '\n');
    }
    assert_true(is_offered("n; a[n]; where; 1 <= n <= 500; 1 <= a <= 1e9; max(a) - min(a) <= 999",
                           buf_text(&input), 1, buf_text(&ones)));
}

static const struct {
    const char *name;
} CONTRADICTIONS[] = {{"sum(a) > sum(b)"}, {"sum(a - b) % 2 == 1; a == b"}};

TABLE(a_contradiction_is_refused_by_name, CONTRADICTIONS)
{
    const FillPlan *plan =
        plan_of(format("n; a[n]; b[n]; where; 1 <= n <= 2e5; 0 <= a <= b <= 1e9; %s", row->name));
    const char *message = failure_to_generate(plan, (Draw){NULL, 1, 100});

    EXPECT(strstr(message, "keeps sum(a") || strstr(message, "keeps a "), "%s", message);
}

static const struct {
    const char *name;
    bool holds;
} COUNTS[] = {
    {"count(a == 0) == 2", true},
    {"count(a == 0) == 1", false},
    {"count(a[i - 1] < a) == 1", true},
    {"count(a[i - 1] < a) == 2", false},
    {"count(s == \"x\") == 2", true},
    {"count(s != \"x\") == 2", false},
    {"count(a == 0 or a > 1 and a < 3) == 3", true},
    {"count(\"ASK\") == 1", true},
    {"count(1) == 2", false},
    {"count(s, \"xy\") == 3", true},
};

TABLE(counts_are_validated, COUNTS)
{
    const FillPlan *plan =
        plan_of(format("a[3]\ns\n2 times:\n  one of:\n    1\n    \"ASK\"\nwhere\n"
                       "0 <= a <= 5; s in [a-z]; len(s) <= 9; %s",
                       row->name));

    assert_int_equal(accepts(plan, "0 0 2\nxyx\n1\nASK\n"), row->holds);
}

TEST(a_letter_counted_in_repeated_strings_is_refused)
{
    EXPECT_IN(refusal_of("3 times: s; where; s in [.#]; len(s) == 3; count(s == \".\") == 1"),
              "sum(count(s, \".\"))");
}
