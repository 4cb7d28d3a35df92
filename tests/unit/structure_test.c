/* The rules about whole arrays, strings and matrices. Each case has a validator of its own, which
 * reads the text of one test and uses nothing of the product. */
#include "harness/described.h"
#include "harness/harness.h"

#include "description/measure.h"
#include "description/rules/primes.h"
#include "description/validate.h"

enum { MOST = 400 };

typedef struct {
    char *at;
    bool is_valid;
    bool fails; /* The test has what an imagined program fails on. */
} Scan;

static void require(Scan *scan, bool holds)
{
    scan->is_valid &= holds;
}

static int64_t number(Scan *scan, int64_t low, int64_t high)
{
    char *start = scan->at;
    int64_t value = strtoll(start, &scan->at, 10);

    require(scan, scan->at > start && low <= value && value <= high);
    return MAX(low, MIN(value, high));
}

static void numbers(Scan *scan, int64_t *values, int64_t count, int64_t low, int64_t high)
{
    for (int i = 0; i < count; i++)
        values[i] = number(scan, low, high);
}

static int word(Scan *scan, const char *letters, char *text)
{
    scan->at += strspn(scan->at, " \n");
    size_t length = MIN(strspn(scan->at, letters), MOST - 1);

    memcpy(text, scan->at, length);
    text[length] = '\0';
    scan->at += length;
    return (int)length;
}

static int tally(const int64_t *values, int64_t count, int64_t value)
{
    int found = 0;

    while (count--)
        found += values[count] == value;
    return found;
}

static void require_different(Scan *scan, const int64_t *values, int64_t count)
{
    for (int i = 0; i < count; i++)
        require(scan, tally(values, count, values[i]) == 1);
}

static bool has_no_divisor(int64_t value)
{
    for (int64_t divisor = 2; divisor * divisor <= value; divisor++)
        if (value % divisor == 0)
            return false;
    return value > 1;
}

static void chords(Scan *scan)
{
    int64_t n = number(scan, 1, 30), ends[MOST];

    numbers(scan, ends, 2 * n, 1, 2 * n);
    require_different(scan, ends, 2 * n);
    for (int i = 0; i < 2 * n; i += 2) {
        require(scan, ends[i] < ends[i + 1]);
        for (int j = 0; j < 2 * n; j += 2)
            scan->fails |= ends[i] < ends[j] && ends[j] < ends[i + 1] && ends[i + 1] < ends[j + 1];
    }
}

static void short_segments(Scan *scan)
{
    int64_t n = number(scan, 1, 30), ends[MOST];

    numbers(scan, ends, 2 * n, 1, 200);
    require_different(scan, ends, 2 * n);
    for (int i = 0; i < 2 * n; i += 2)
        require(scan, ends[i] > ends[i + 1] && ends[i] - ends[i + 1] <= 5);
    scan->fails |= n > 1;
}

static void two_lists(Scan *scan)
{
    int64_t n = number(scan, 1, 20), m = number(scan, 1, 20), values[MOST];

    numbers(scan, values, 1 + n + m, 1, 41);
    require_different(scan, values, 1 + n + m);
    for (int i = 2; i <= n; i++)
        require(scan, values[i - 1] < values[i]);
    scan->fails |= m > 1 && values[n + 1] > values[n + 2];
}

static void three_values(Scan *scan)
{
    int64_t values[3];

    numbers(scan, values, 3, 1, 3);
    require_different(scan, values, 3);
    scan->fails |= values[0] > values[1];
}

static void numbered_cells(Scan *scan)
{
    int64_t h = number(scan, 1, 6), w = number(scan, 1, 6), cells[MOST];

    numbers(scan, cells, h * w, 1, h * w);
    require_different(scan, cells, h * w);
    scan->fails |= h > 1 && w > 1;
}

static void distances(Scan *scan)
{
    int64_t n = number(scan, 1, 9), a[MOST];

    numbers(scan, a, n * n, 0, 1000);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            require(scan, a[i * n + j] == a[j * n + i] && (a[i * n + j] == 0) == (i == j));
            for (int k = 0; k < n; k++)
                scan->fails |= a[i * n + j] > a[i * n + k] + a[k * n + j];
        }
}

static void skew(Scan *scan)
{
    int64_t n = number(scan, 1, 9), a[MOST];

    numbers(scan, a, n * n, -5, 9);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            require(scan, a[i * n + j] == -a[j * n + i]);
            scan->fails |= a[i * n + j] > 2;
        }
}

static void grid(Scan *scan, const char *letters, const char *mirrored, char diagonal)
{
    int64_t n = number(scan, 1, 9);
    char s[9][MOST] = {0};

    for (int i = 0; i < n; i++)
        require(scan, word(scan, letters, s[i]) == n && s[i][i] == diagonal);
    for (int i = 0; i < n && scan->is_valid; i++)
        for (int j = 0; j < i; j++) {
            require(scan,
                    s[i][j] != '-' && s[j][i] == mirrored[strchr(letters, s[i][j]) - letters]);
            scan->fails |= s[i][j] == letters[0];
        }
}

static void friends(Scan *scan)
{
    grid(scan, "YN", "YN", 'N');
}

static void tournament(Scan *scan)
{
    grid(scan, "WLD-", "LWD-", '-');
}

/* Takes out the other letters, and then pairs that touch, until nothing is left. */
static void require_balance(Scan *scan, char *text)
{
    char *end = text, *pair;

    for (const char *at = text; *at; at++)
        if (strchr("()[]", *at))
            *end++ = *at;
    *end = '\0';
    while ((pair = strstr(text, "()")) || (pair = strstr(text, "[]")))
        memmove(pair, pair + 2, strlen(pair + 2) + 1);
    require(scan, !*text);
}

static void brackets(Scan *scan)
{
    int64_t n = number(scan, 1, 40);
    char text[MOST];

    require(scan, word(scan, "()[]", text) == 2 * n);
    scan->fails |= strstr(text, "([") != NULL;
    require_balance(scan, text);
}

static void brackets_and_letters(Scan *scan)
{
    int64_t n = number(scan, 1, 60);
    char text[MOST];

    require(scan, word(scan, "()ab", text) == n);
    scan->fails |= strstr(text, "(b") != NULL;
    require_balance(scan, text);
}

static void different_brackets(Scan *scan)
{
    int64_t n = number(scan, 1, 12);
    char texts[12][MOST], copy[MOST];

    for (int i = 0; i < n; i++) {
        require(scan, word(scan, "()?", texts[i]) <= 20);
        require(scan, strchr(texts[i], '?') && strchr(texts[i], '?') == strrchr(texts[i], '?'));
        for (int j = 0; j < i; j++)
            require(scan, strcmp(texts[i], texts[j]) != 0);
        require_balance(scan, memcpy(copy, texts[i], sizeof copy));
        scan->fails |= strstr(texts[i], "((") != NULL;
    }
}

static void primes(Scan *scan)
{
    int64_t n = number(scan, 1, 25), p[MOST];

    numbers(scan, p, n, 2, 100);
    require_different(scan, p, n);
    for (int i = 0; i < n; i++) {
        require(scan, has_no_divisor(p[i]));
        scan->fails |= p[i] % 4 == 1;
    }
}

static void residue(Scan *scan)
{
    int64_t a = number(scan, 0, 100000), p = number(scan, a + 1, 100000);

    require(scan, has_no_divisor(p));
    scan->fails |= a > 7;
}

static void halvings(Scan *scan)
{
    int64_t n = number(scan, 1, 64), a[MOST];

    numbers(scan, a, n, 0, 9);
    require(scan, __builtin_popcountll((uint64_t)n) == 1);
    scan->fails |= n > 2;
}

static void palindrome(Scan *scan)
{
    char text[MOST];
    int length = word(scan, "abc", text);

    require(scan, length >= 1 && length <= 50);
    for (int i = 0; i < length; i++)
        require(scan, text[i] == text[length - 1 - i]);
    scan->fails |= strstr(text, "bc") != NULL;
}

static void anagrams(Scan *scan)
{
    char s[MOST], t[MOST];
    int length = word(scan, "abcdef", s);

    require(scan, length >= 1 && word(scan, "abcdef", t) == length);
    for (int i = 0; i < length && scan->is_valid; i++)
        require(scan, strchr(s, s[i]) == s + i && strchr(t, s[i]));
    scan->fails |= scan->is_valid && strcmp(s, t) != 0;
}

static void rearranged(Scan *scan)
{
    int64_t n = number(scan, 1, 30), k = number(scan, 1, n), a[MOST], b[MOST];

    numbers(scan, a, n, 1, k);
    numbers(scan, b, n, 1, k);
    for (int value = 1; value <= k; value++)
        require(scan, tally(a, n, value) && tally(a, n, value) == tally(b, n, value));
    scan->fails |= a[0] != b[0];
}

static void couples(Scan *scan)
{
    int64_t n = number(scan, 1, 30), a[MOST];

    numbers(scan, a, 2 * n, 1, n);
    for (int i = 0; i < 2 * n; i++) {
        require(scan, tally(a, 2 * n, a[i]) == 2);
        scan->fails |= i > 1 && a[i] == a[i - 2];
    }
}

/* From every vertex, the way up ends at the one root. */
static void require_tree(Scan *scan, const int64_t *parents, int64_t n)
{
    require(scan, tally(parents + 1, n, -1) == 1 && !tally(parents + 1, n, 0));
    for (int vertex = 1; vertex <= n && scan->is_valid; vertex++) {
        int depth = 0;
        for (int64_t at = vertex; at != -1 && depth <= n; at = parents[at])
            depth++;
        require(scan, depth <= n);
        scan->fails |= depth > 2;
    }
}

static void marked_root(Scan *scan)
{
    int64_t n = number(scan, 1, 30), parents[MOST];

    numbers(scan, parents + 1, n, -1, n);
    require_tree(scan, parents, n);
}

static void first_root(Scan *scan)
{
    int64_t n = number(scan, 2, 30), parents[MOST] = {[1] = -1};

    numbers(scan, parents + 2, n - 1, 1, n);
    require_tree(scan, parents, n);
}

/* Each is tried as it is, and as the tests of `t times:`. */
static const struct {
    const char *name, *layout, *rules;
    void (*validate)(Scan *);
    size_t shrunk; /* The most bytes that a failing test has after shrinking. */
} CASES[] = {
    {"chords", "n\nn times: l r", "1 <= n <= 30; 1 <= l < r <= 2n; all_different(l, r)", chords,
     10},
    {"short segments", "n\nn times: r l",
     "1 <= n <= 30; 1 <= l < r <= 200; r - l <= 5; all_different(l, r)", short_segments, 10},
    {"two lists", "n m s\na[n]\nb[m]",
     "1 <= n, m <= 20; 1 <= s, a, b <= 41; increasing(a); all_different(s, a, b)", two_lists, 14},
    {"three values", "a b c", "1 <= a, b, c <= 3; all_different(a, b, c)", three_values, 6},
    {"numbered cells", "h w\nh times: a[w]", "1 <= h, w <= 6; 1 <= a <= h * w; all_different(a)",
     numbered_cells, 12},
    {"distances", "n\nn times: a[n]", "1 <= n <= 9; 1 <= a <= 1000; symmetric(a); diagonal(a) == 0",
     distances, 20},
    {"skew", "n\nn times: a[n]", "1 <= n <= 9; -5 <= a <= 9; antisymmetric(a)", skew, 11},
    {"friends", "n\nn times: s",
     "1 <= n <= 9; s in [YN]; len(s) == n; symmetric(s); diagonal(s) == \"N\"", friends, 8},
    {"tournament", "n\nn times: s",
     "1 <= n <= 9; s in [WLD]; len(s) == n; antisymmetric(s, \"WL\"); diagonal(s) == \"-\"",
     tournament, 8},
    {"brackets", "n\ns", "1 <= n <= 40; s in [()[\\]]; len(s) == 2n; balanced(s)", brackets, 7},
    {"brackets and letters", "n\ns", "1 <= n <= 60; s in [()ab]; len(s) == n; balanced(s)",
     brackets_and_letters, 6},
    {"different brackets", "n\nn times: s",
     "1 <= n <= 12; s in [()?]; 9 <= len(s) <= 20; count(s, \"?\") == 1; balanced(s); distinct(s)",
     different_brackets, 12},
    {"primes", "n\np[n]", "1 <= n <= 40; 1 <= p <= 100; prime(p); distinct(p)", primes, 5},
    {"residue", "a p", "0 <= a < p <= 1e5; prime(p)", residue, 5},
    {"halvings", "n\na[n]", "1 <= n <= 100; 0 <= a <= 9; power_of_two(n)", halvings, 10},
    {"palindrome", "s", "s in [abc]; len(s) <= 50; palindrome(s)", palindrome, 5},
    {"anagrams", "s\nw", "s, w in [a-f]; len(s) <= 9; distinct_letters(s); rearrangement(s, w)",
     anagrams, 6},
    {"rearranged", "n k\na[n]\nb[n]",
     "1 <= k <= n <= 30; 1 <= a, b <= k; contains_all(a, 1, k); rearrangement(a, b)", rearranged,
     12},
    {"couples", "n\na[2n]", "1 <= n <= 30; 1 <= a <= n; each_occurs(a, 2)", couples, 10},
    {"marked root", "n\np[n]", "1 <= n <= 30; -1 <= p <= n; parents(p, -1)", marked_root, 9},
    {"first root", "n\np[n - 1]", "2 <= n <= 30; 1 <= p <= n; parents(p)", first_root, 6},
};

/* It must be valid. Returns whether the imagined program fails on it. */
static bool examine(void (*validate)(Scan *), bool has_tests, char *text)
{
    Scan scan = {text, .is_valid = true};

    for (int64_t tests = has_tests ? number(&scan, 1, 4) : 1; tests-- && scan.is_valid;)
        validate(&scan);
    EXPECT(scan.is_valid && !strcmp(scan.at, "\n"), "this is not valid:\n%s", text);
    return scan.fails;
}

TABLE(generated_edited_and_shrunk_inputs_keep_the_rule, CASES)
{
    enum { SEEDS = 16, EDITS = 10 };

    for (int has_tests = 0; has_tests < 2; has_tests++) {
        AUTO(Text) block = text_replace(row->layout, "\n", "\n  ");
        const FillPlan *plan = plan_of(
            has_tests ? format("t\nt times:\n  %s\nwhere\n1 <= t <= 4\n%s", block, row->rules)
                      : format("%s\nwhere\n%s", row->layout, row->rules));
        size_t changed[EDIT_VARY + 1] = {0};
        for (int seed = 0; seed < SEEDS; seed++) {
            char *input = generated_in_full(plan, (Draw){NULL, seed, 100 - 6 * seed});
            examine(row->validate, has_tests, input);
            for (EditKind kind = EDIT_SIMPLIFY; kind <= EDIT_VARY; kind++) {
                AUTO(Strings) edited =
                    edits_of(plan, kind, input, kind == EDIT_MIRROR ? 0 : seed % 4 * 3, EDITS);
                FOR_EACH (text, &edited)
                    examine(row->validate, has_tests, *text);
                changed[kind] += edited.count;
            }
        }
        EXPECT(changed[EDIT_SIMPLIFY] > SEEDS && changed[EDIT_VARY] > SEEDS,
               "only %zu shrunk and %zu edited", changed[EDIT_SIMPLIFY], changed[EDIT_VARY]);
    }
}

static bool shows_failure(char *input, const void *row)
{
    return examine(((typeof(*CASES) *)row)->validate, false, input);
}

TABLE(a_failing_input_shrinks_to_a_tiny_one, CASES)
{
    const FillPlan *plan = plan_of(format("%s\nwhere\n%s", row->layout, row->rules));
    int failures = 0;

    for (int seed = 0; seed < 60 && failures < 3; seed++) {
        char *input = generated_in_full(plan, (Draw){NULL, seed, 100});
        if (!examine(row->validate, false, input))
            continue;
        input = shrunk(plan, input, shows_failure, row);
        EXPECT(strlen(input) <= row->shrunk, "seed %d shrinks only to:\n%s", seed, input);
        failures++;
    }
    assert_int_equal(failures, 3);
}

static const struct {
    const char *name, *description, *input;
} SHAPES[] = {
    {"deep-brackets", "s; where; s in [()]; len(s) <= 9; balanced(s)", "(((())))\n"},
    {"flat-brackets", "s; where; s in [()]; len(s) <= 9; balanced(s)", "()()()()\n"},
    {"flat-in-deep", "s; where; s in [()]; len(s) <= 9; balanced(s)", "((()()))\n"},
    {"halved-brackets", "s; where; s in [()]; len(s) <= 6; balanced(s)", "(()())\n"},
    {"nested-ends", "3 times: l r; where; 1 <= l < r <= 6; increasing(l); all_different(l, r)",
     "1 6\n2 5\n3 4\n"},
    {"crossing-ends", "3 times: l r; where; 1 <= l < r <= 6; increasing(l); all_different(l, r)",
     "1 4\n2 5\n3 6\n"},
    {"disjoint-ends", "3 times: l r; where; 1 <= l < r <= 6; increasing(l); all_different(l, r)",
     "1 2\n3 4\n5 6\n"},
    {"opposite-order", "a[3]; b[3]; where; 1 <= a, b <= 3; increasing(a); rearrangement(a, b)",
     "1 2 3\n3 2 1\n"},
    {"max", "p; where; p <= 1e18; prime(p)", "999999999999999989\n"},
    {"max+fourier-primes", "p; where; p <= 1e5; prime(p)", "65537\n"},
    {"max+safe-primes", "p; where; p <= 100; prime(p)", "83\n"},
};

TABLE(a_rules_shape_is_built, SHAPES)
{
    char *input = generated_in_full(plan_of(row->description), (Draw){row->name, 1, 100});

    assert_string_equal(input, row->input);
}

#define MATRIX "n; n times: a[n]; where; 1 <= n, a <= 9; "
#define ARRAY_OF_N "n; a[n]; where; 1 <= n <= 9; -1 <= a <= n; "

static const struct {
    const char *name, *description, *input, *objection;
} OBJECTIONS[] = {
    {"an end twice", "2 times: l r; where; 1 <= l, r <= 9; all_different(l, r)", "1 2\n3 1\n",
     "2:3: r = 1 occurs twice"},
    {"asymmetry", MATRIX "symmetric(a)", "2\n1 2\n3 1\n", "3:1: a = 3 does not match"},
    {"the diagonal", MATRIX "diagonal(a) == 0", "2\n0 2\n3 1\n", "3:3: a = 1 is on the diagonal"},
    {"beside the diagonal", MATRIX "diagonal(a) == 0", "2\n0 0\n3 0\n", "2:3: a = 0 breaks"},
    {"a sum", MATRIX "antisymmetric(a, 5)", "2\n1 2\n2 1\n", "3:1: a = 2 does not match"},
    {"not square", "h w; h times: a[w]; where; 1 <= h, w, a <= 9; symmetric(a)", "1 2\n1 1\n",
     "not square"},
    {"crossed", "s; where; s in [(){}]; len(s) <= 9; balanced(s)", "({)}\n", "1:3: "},
    {"open", "s; where; s in [()]; len(s) <= 9; balanced(s)", "(()\n", "is never closed"},
    {"closed", "s; where; s in [()]; len(s) <= 9; balanced(s)", ")(\n", "closes nothing"},
    {"pseudoprime", "p; where; p <= 4e18; prime(p)", "3825123056546413051\n", "is not a prime"},
    {"no power", "n; where; n <= 99; power_of_two(n)", "6\n", "is not a power of two"},
    {"no palindrome", ARRAY_OF_N "palindrome(a)", "2\n1 2\n", "2:3: a = 2 differs"},
    {"missing", ARRAY_OF_N "contains_all(a, 1, 2)", "3\n1 3 1\n", "still missing"},
    {"three times", ARRAY_OF_N "each_occurs(a, 2)", "4\n1 1 1 2\n", "too often"},
    {"a cycle", ARRAY_OF_N "parents(a, -1)", "3\n-1 3 2\n", "2:4: a = 3 is on a cycle"},
    {"two roots", ARRAY_OF_N "parents(a, -1)", "2\n-1 -1\n", "a second root"},
    {"other letters", "s w; where; s, w in [ab]; len(s) <= 9; rearrangement(s, w)", "ab bb\n",
     "more often"},
    {"other lengths", "s w; where; s, w in [ab]; len(s) <= 9; rearrangement(s, w)", "ab abb\n",
     "different lengths"},
};

TABLE(an_input_that_breaks_the_rule_is_rejected, OBJECTIONS)
{
    EXPECT_IN(objection_to(plan_of(row->description), row->input), row->objection);
}

static const struct {
    const char *name, *description;
} REFUSALS[] = {
    {"no value for all_different(l, r)",
     "5 times: l r; where; 1 <= l, r <= 9; all_different(l, r)"},
    {"no value for balanced(s)", "s; where; s in [()]; len(s) == 5; balanced(s)"},
    {"no pair of brackets", "s; where; s in [a(]; len(s) == 6; balanced(s)"},
    {"cannot all hold", "p; where; 24 <= p <= 28; prime(p)"},
    {"no value for prime(p)", "p[5]; where; p <= 10; prime(p); distinct(p)"},
    {"a matrix such as", ARRAY_OF_N "symmetric(a)"},
    {"or of repeated strings", "t; t times: n a[n]; where; 1 <= t, n, a <= 9; symmetric(a)"},
    {"distinct_letters", "s; where; s in [a-z]; len(s) <= 9; distinct(s)"},
    {"expected == and a value", MATRIX "diagonal(a)"},
    {"one number for the whole rule", MATRIX "diagonal(a) == a"},
    {"named twice", ARRAY_OF_N "all_different(a, a)"},
};

TABLE(what_cannot_be_built_is_refused_by_name, REFUSALS)
{
    EXPECT_IN(refusal_of(row->description), row->name);
}

TEST(a_set_diagonal_is_left_out_of_the_features)
{
    AUTO(Instance) instance = instance_new(plan_of(MATRIX "diagonal(a) == 0")->description);
    AUTO(Buf) features = {0};

    assert_true(description_validate(&instance, str("2\n0 3\n7 0\n"), NULL));
    instance_measure(&instance, &features);
    EXPECT_IN(buf_text(&features), "a 3 1 9\na 7 1 9\n");
}

TEST(primality_agrees_with_trial_division)
{
    for (int64_t value = -2; value < 20000; value++)
        assert_int_equal(is_prime(value), has_no_divisor(value));
    for (int64_t value = UINT32_MAX - 300; value < (int64_t)UINT32_MAX + 300; value++)
        assert_int_equal(is_prime(value), has_no_divisor(value));
    assert_false(is_prime(3215031751)); /* It passes for the bases 2, 3, 5 and 7. */
    assert_true(is_prime(INT64_MAX - 24));
}
