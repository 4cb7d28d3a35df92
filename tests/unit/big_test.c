/* Descriptions with numbers that do not fit in 64 bits. */
#include "harness/described.h"
#include "harness/harness.h"

#include "description/arithmetic.h"
#include "description/big/big_arithmetic.h"
#include "description/measure.h"
#include "description/reach/reach.h"
#include "description/validate.h"

#define TWO_63 "9223372036854775808"
#define TWO_64 "18446744073709551616"
#define TWO_128 "340282366920938463463374607431768211456"
#define ZEROS_25 "0000000000000000000000000"
#define TEN_50 "1" ZEROS_25 ZEROS_25

TEST(arithmetic_on_texts_agrees_with_that_on_128_bits)
{
    AUTO(Buf) a = {0};
    AUTO(Buf) b = {0};
    AUTO(Buf) result = {0};
    AUTO(Buf) wanted = {0};
    KitRandom random;

    kit_seed(&random, 1, 1);
    for (int round = 0; round < 4000; round++) {
        Wide x = (Wide)kit_log_between(&random, 0, INT64_MAX / 4) * kit_between(&random, -1, 1),
             y = (Wide)kit_log_between(&random, 0, INT64_MAX / 4) * kit_between(&random, -1, 1),
             divisor = wide_abs(y) + 1;
        const Wide right[] = {x + y, x - y, x * y, wide_divide(x, divisor)};
        big_from_wide(&a, x);
        big_from_wide(&b, y);
        assert_int_equal(big_compare(buf_view(&a), buf_view(&b)) + 1, 1 + (x > y) - (x < y));
        for (size_t op = 0; op < COUNT(right); op++) {
            if (op < 3)
                (op == 2 ? big_multiply
                 : op    ? big_subtract
                         : big_add)(&result, buf_view(&a), buf_view(&b));
            else
                assert_true(big_divide(&result, buf_view(&a), (int64_t)divisor) ==
                            x - right[op] * divisor);
            big_from_wide(&wanted, right[op]);
            assert_string_equal(buf_text(&result), buf_text(&wanted));
        }
    }
}

static const struct {
    const char *name, *rules, *last_inside, *first_outside;
} EDGES[] = {
    {"just past 2^63", "0 <= x <= 2^63", TWO_63, "9223372036854775809"},
    {"just below -2^63", "-2^63 - 1 <= x <= 0", "-9223372036854775809", "-9223372036854775810"},
    {"unsigned", "0 <= x < 2^64", "18446744073709551615", TWO_64},
    {"a size", "|x| <= 2^64", "-" TWO_64, "-18446744073709551617"},
    {"a strict size", "abs(x) < 2^64", "-18446744073709551615", "-" TWO_64},
    {"at the end of 128-bit arithmetic", "0 <= x <= 2^125",
     "42535295865117307932921825928971026432", "42535295865117307932921825928971026433"},
    {"just past it", "0 <= x <= 2^125 + 1", "42535295865117307932921825928971026433",
     "42535295865117307932921825928971026434"},
    {"written out", "0 <= x < " TWO_128, "340282366920938463463374607431768211455", TWO_128},
    {"with an exponent", "0 <= x <= 0.1e51", TEN_50, TEN_50 "0"},
    {"a large exponent", "0 <= x <= 1e150 / 10^10 / 10^10 - 10^130 + 5", "5", "6"},
    {"raised digits", "0 <= x <= 10¹⁰⁰¹ - 10^1001 + 7", "7", "8"},
    {"a low bound", "2^128 < x <= 10^50", "340282366920938463463374607431768211457", TWO_128},
    {"a remainder", "|x| <= 10^50; x % 7 == 2", "-" TWO_64 "6", "-" TWO_64 "1"},
    {"a length", "|x| <= 10^50; len(x) <= 20", TWO_64, "-" TWO_64},
    {"a needless zero", "0 <= x <= 10^50", "0", "0" TWO_64},
    {"a looser bound", "0 <= x <= 10^100; x <= 9; x * x <= 64", "8", "9"},
};

TABLE(a_bound_is_exact, EDGES)
{
    const FillPlan *plan = plan_of(format("x; where; %s", row->rules));

    assert_string_equal(objection_to(plan, format("%s\n", row->last_inside)), "");
    assert_true(text_starts_with(objection_to(plan, format("%s\n", row->first_outside)), "1:1: "));
}

TEST(a_number_may_be_kept_within_64_bits_by_a_longer_one)
{
    char *input = generated(plan_of("l r; where; 1 <= l < r <= 2^63"), (Draw){"max", 1, 100});

    assert_string_equal(input, "9223372036854775807 " TWO_63 "\n");
}

#define PAIR "a b; where; 1 <= a, b <= 10^50; "
#define LIST "n; a[n]; where; 1 <= n <= 9; 0 <= a < 2^64; "

static const struct {
    const char *name, *text, *message;
} REFUSED[] = {
    {"a sum", PAIR "a + b <= 10^50", "a + b <= 10^50 cannot use it"},
    {"a common divisor", PAIR "gcd(a, b) == 1", "gcd(a, b) == 1 cannot use it"},
    {"a remainder by another", PAIR "a % b == 0", "a % b == 0 cannot use it"},
    {"or", PAIR "a == 1 or b == 1", "a == 1 or b == 1 cannot use it"},
    {"a total", LIST "sum(a) <= 10^30", "sum(a) <= 10^30 cannot use it"},
    {"an element", LIST "a[1] == 0", "a[1] == 0 cannot use it"},
    {"an order", LIST "increasing(a)", "increasing(a) cannot use it"},
    {"a count", "n; a[n]; where; 1 <= n <= 10^30; 0 <= a <= 1", "a count or a condition"},
    {"a multiset", "q; q times: x -> S += x; where; 1 <= q <= 9; 0 <= x < 2^64",
     "a multiset cannot use it"},
    {"primes", PAIR "prime(a)", "prime(a) cannot use it"},
    {"remainders that clash", PAIR "a % 4 == 1; a % 6 == 2", "no value for a % 6 == 2"},
    {"crossed bounds", "x; where; 10^51 <= x <= 10^50", "no value for x"},
    {"too many digits", "x; where; 0 <= x <= 10^(10^9)", "cannot be worked out"},
    {"a long divisor", "x; where; 0 <= x <= 10^60 / 10^50", "cannot be worked out"},
    {"a product that would be cut", "a b c; where; 1 <= a, b, c <= 1e18; a * b * c <= 10^50",
     "a * b * c <= 10^50 needs arithmetic past"},
    {"decimals", "x; where; 0 <= x <= 10^50; decimals(x) <= 2", "must fit in 64 bits"},
};

TABLE(what_cannot_be_kept_is_refused_by_name, REFUSED)
{
    EXPECT_IN(refusal_of(row->text), row->message);
}

/* The validators below work on an input's words, and use nothing of a description. */

static int order(const char *a, const char *b)
{
    if (*a == '-' || *b == '-')
        return *a != *b ? (*a == '-' ? -1 : 1) : order(b + 1, a + 1);
    return strlen(a) != strlen(b) ? (strlen(a) < strlen(b) ? -1 : 1) : strcmp(a, b);
}

static bool is_between(const char *low, const char *word, const char *high)
{
    return text_matches(word, "^(0|-?[1-9][0-9]*)$") && order(low, word) <= 0 &&
           order(word, high) <= 0;
}

static int remainder_of(const char *word, int divisor)
{
    int rest = 0;

    for (const char *at = word + (*word == '-'); *at; at++)
        rest = (10 * rest + *at - '0') % divisor;
    return *word == '-' ? (divisor - rest) % divisor : rest;
}

static bool is_range(char **words, size_t count)
{
    return count == 2 && is_between("1", words[0], words[1]) && order(words[0], words[1]) &&
           is_between("1", words[1], TEN_50) && remainder_of(words[1], 2) == 1;
}

static bool is_set(char **words, size_t count)
{
    bool holds = count >= 2 && strtoul(words[0], NULL, 10) == count - 1;

    for (size_t i = 1; i < count; i++) {
        holds &= is_between("0", words[i], "18446744073709551615");
        for (size_t j = 1; j < i; j++)
            holds &= order(words[i], words[j]) != 0;
    }
    return holds;
}

static bool are_sums(char **words, size_t count)
{
    bool holds = count >= 3 && 2 * strtoul(words[0], NULL, 10) == count - 1;
    size_t length = 0;

    for (size_t i = 1; i < count; i++) {
        holds &=
            is_between("-" TEN_50, words[i], TEN_50) && (i % 2 || order(words[i - 1], words[i]));
        length += strlen(words[i]);
    }
    return holds && length <= 120;
}

static bool is_measured(char **words, size_t count)
{
    return count == 3 && strtoul(words[0], NULL, 10) == strlen(words[1]) &&
           is_between("-" TEN_50, words[1], TEN_50) && remainder_of(words[1], 6) == 1 &&
           remainder_of(words[1], 5) != 0 && is_between("1", words[2], "100");
}

static bool is_above(char **words, size_t count)
{
    bool holds = count >= 3 && strtoul(words[1], NULL, 10) == count - 2 &&
                 is_between("1", words[0], TWO_128);

    for (size_t i = 2; i < count; i++)
        holds &= is_between("1", words[i], words[0]) && is_between("1", words[i], "1000");
    return holds;
}

#define RANGE "l r; where; 1 <= l < r <= 10^50; r % 2 == 1"
#define SET "n; a[n]; where; 1 <= n <= 12; 0 <= a < 2^64; distinct(a)"
#define SUMS \
    "t; t times: a b; where; 1 <= t <= 9; |a|, |b| <= 10^50; a != b; sum(len(a) + len(b)) <= 120"

static const struct {
    const char *name, *text;
    bool (*is_valid)(char **words, size_t count);
} FORMATS[] = {
    {"a range", RANGE, is_range},
    {"a set", SET, is_set},
    {"sums", SUMS, are_sums},
    {"a given length",
     "n; x k; where; 1 <= n <= 50; |x| <= 10^50; len(x) == n; x % 2 == 1; x % 3 == 1; x % 5 != 0; "
     "1 <= k <= 100",
     is_measured},
    {"one that just fits", "l r; where; 1 <= l < r <= 2^63; r % 2 == 1; l <= 2^63 - 2", is_range},
    {"above ordinary numbers", "x q; k[q]; where; 1 <= q <= 9; 1 <= k <= x <= 2^128; k <= 1000",
     is_above},
};

static bool holds_for(const char *text, bool (*test)(char **words, size_t count))
{
    AUTO(Strings) words = {0};

    for (Str rest = str(text), word; str_token(&rest, &word);)
        PUSH(&words, str_copy(word));
    return test(words.items, words.count);
}

TABLE(generated_edited_and_shrunk_inputs_keep_the_rules, FORMATS)
{
    enum { SEEDS = 40, EDITS = 6 };
    const FillPlan *plan = plan_of(row->text);
    size_t changed[EDIT_VARY + 1] = {0};

    for (int seed = 0; seed < SEEDS; seed++) {
        char *input = generated(plan, (Draw){NULL, seed, 100 - seed * 2});
        EXPECT(holds_for(input, row->is_valid), "generated:\n%s", input);
        for (EditKind kind = EDIT_SIMPLIFY; kind <= EDIT_VARY; kind++) {
            AUTO(Strings) edited = edits_of(plan, kind, input, seed, EDITS);
            FOR_EACH (text, &edited)
                EXPECT(holds_for(*text, row->is_valid), "from\n%sto\n%s", input, *text);
            changed[kind] += edited.count;
        }
    }
    assert_true(changed[EDIT_SIMPLIFY] > SEEDS && changed[EDIT_VARY] > SEEDS);
}

static bool passes_63_bits(char **words, size_t count)
{
    while (count-- > 1)
        if (order(words[count], TWO_63) >= 0)
            return true;
    return false;
}

static bool starts_past_64_bits(char **words, size_t count)
{
    return count && order(words[0], TWO_64) >= 0;
}

static bool has_long_negative(char **words, size_t count)
{
    while (count--)
        if (order(words[count], "-" TWO_64) <= 0)
            return true;
    return false;
}

static bool is_long(char **words, size_t count)
{
    return count && strlen(words[0]) > 50;
}

static const struct {
    const char *name, *text;
    bool (*fails)(char **words, size_t count);
    const char *smallest;
} FAILURES[] = {
    {"in an array", SET, passes_63_bits, "1\n" TWO_63 "\n"},
    {"both ends of a range", RANGE, starts_past_64_bits, TWO_64 " 18446744073709551617\n"},
    {"a negative one", "t; t times: a; where; 1 <= t <= 9; |a| < 10^300", has_long_negative,
     "1\n-" TWO_64 "\n"},
    {"a very long one", "x; where; 1 <= x < 10^20000", is_long, TEN_50 "\n"},
};

static bool shows_failure(char *input, const void *failure)
{
    return holds_for(input, ((typeof(*FAILURES) *)failure)->fails);
}

TABLE(a_failure_shrinks_to_the_smallest_value, FAILURES)
{
    const FillPlan *plan = plan_of(row->text);
    char *input = generated(plan, (Draw){"random", 1, 100});

    assert_true(holds_for(input, row->fails));
    assert_string_equal(shrunk(plan, input, shows_failure, row), row->smallest);
}

TEST(mixed_inputs_have_the_values_that_break_programs)
{
    static const char *const wanted[] = {" 0 ",
                                         " 9223372036854775808 ",
                                         " 9223372036854775807 ",
                                         " 18446744073709551615 ",
                                         " 9999999999999999999 ",
                                         " 10000000000000000000 ",
                                         " 4294967296 "};
    AUTO(Buf) all = {0};
    const FillPlan *plan = plan_of("n; a[n]; where; 1 <= n <= 300; 0 <= a < 2^64");

    for (int seed = 0; seed < 40; seed++) {
        char *input = generated(plan, (Draw){NULL, seed, 100});
        buf_append(&all, str(input));
    }
    for (size_t i = 0; i < COUNT(wanted); i++)
        EXPECT(strstr(buf_text(&all), wanted[i]), "no input has%s", wanted[i]);
}

TEST(a_hint_is_followed_as_a_number_without_a_sign)
{
    const FillPlan *plan = plan_of("x; where; 0 <= x < 2^64");
    int64_t from = 5, to = -1234567;
    Hints hints = {{&from, 1, 1}, .to = {&to, 1, 1}};
    KitRandom random;
    bool is_found = false;

    kit_seed(&random, 1, 1);
    for (int round = 0; round < 40; round++) {
        AUTO(Instance) instance = instance_new(plan->description);
        assert_true(description_validate(&instance, str("5\n"), NULL));
        assert_true(instance_vary(plan, &instance, &random, &hints));
        is_found |= str_is(str(text_of(&instance)), "18446744073708317049\n");
    }
    assert_true(is_found);
}

TEST(features_and_gaps_speak_of_lengths_and_signs)
{
    const Description *description = plan_of("x; where; |x| < 10^50")->description;
    AUTO(Instance) instance = instance_new(description);
    AUTO(Buf) features = {0};
    AUTO(Strings) gaps = {0};
    Reach reach = {0};

    assert_true(description_validate(&instance, str(TWO_64 "\n"), NULL));
    instance_measure(&instance, &features);
    assert_string_equal(buf_text(&features), "len(x) 20 1 51\n");
    reach_note(&reach, &instance);
    reach_gaps(&reach, description, &gaps);
    reach_free(&reach);
    AUTO(Text) said = strings_join(&gaps, "; ");
    assert_string_equal(said, "len(x) never passed 20, and may reach 51; len(x) was never below "
                              "20, and may be 1; x was never negative; x was never 0");
}
