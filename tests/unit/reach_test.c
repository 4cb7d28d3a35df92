#include "harness/described.h"
#include "harness/formats.h"
#include "harness/harness.h"

#include "description/generate/default_plan.h"
#include "description/generate/generate.h"
#include "description/reach/reach.h"
#include "description/validate.h"

/* Each input ends with a bar. */
static void note_inputs(Reach *reach, const Description *description, const char *inputs)
{
    for (Str rest = str(inputs), input; str_split(&rest, '|', &input);) {
        AUTO(Instance) instance = instance_new(description);
        AUTO(Buf) objection = {0};
        EXPECT(description_validate(&instance, input, &objection), "%s", buf_text(&objection));
        reach_note(reach, &instance);
    }
}

static const char *gaps_of(const Reach *reach, const Description *description)
{
    AUTO(Strings) gaps = {0};

    reach_gaps(reach, description, &gaps);
    AUTO(Text) joined = strings_join(&gaps, "|");
    return format("%s", joined);
}

static const struct {
    const char *name, *description, *inputs, *gaps;
} GAPS[] = {
    {"no input", "n; where; 1 <= n <= 9", "", ""},
    {"a small size, and not what follows from it",
     "n; n times: l r; where; 1 <= n <= 5e5; 1 <= l < r <= 2 * n; distinct(l, r)",
     "1\n1 2\n|2\n1 2\n3 4\n", "n never passed 2, and may reach 500000"},
    {"a letter that a rule excludes", "s; where; s in [YN]; len(s) == 1; s[i] == \"N\"", "N\n",
     "s never held the letter Y"},
    {"many letters", "s; where; s in [#a-z]; len(s) == 1", "a\n",
     "s never held the letter \"#\", b, c, d, e, f or 20 more"},
    {"words and members", "op a; where; op in {ADD, DEL, GET}; a in {-5, 0, 1000}",
     "DEL 1000\n|DEL 0\n", "op was never ADD or GET|a was never -5"},
    {"an alternative", "one of:\n  1 x\n  2 y\nwhere\n1 <= x, y <= 2", "1 1\n|1 2\n",
     "no line of `one of` started with 2"},
    {"a condition", "k\nif k == 5: x\nwhere\n1 <= k, x <= 9", "1\n|9\n",
     "the `if` at d:2:1 never held"},
    {"a wide range that was nearly reached", "a; where; 1 <= a <= 1e9", "1\n|999999937\n", ""},
    {"the least value", "a; where; 0 <= a <= 1e9", "1\n|999999937\n",
     "a was never below 1, and may be 0"},
    {"no negative value", "a; where; -1e9 <= a <= 1e9", "0\n|1000000000\n",
     "a was never negative, and may be -1000000000"},
    {"no zero", "a b; where; -9 <= a, b <= 9; b != 0", "-9 -9\n|9 9\n", "a was never 0"},
    {"64 bits", "a; where; -9223372036854775808 <= a <= 9223372036854775807",
     "-9223372036854775808\n|0\n", "a never passed 0, and may reach 9223372036854775807"},
    {"decimals", "x; where; 0 <= x <= 10; decimals(x) <= 2", "0\n|2.5\n",
     "x never passed 2.5, and may reach 10"},
    {"sizes come first", "k n; s; a[n]; where; 1 <= k, n, len(s) <= 50; a == 0; s in [x]",
     "1 1\nx\n0\n",
     "n never passed 1, and may reach 50|len(s) never passed 1, and may reach 50|k never passed 1, "
     "and may reach 50"},
    {"a sum", "t; t times: n; where; 1 <= t <= 3; 1 <= n <= 10; sum(n) <= 25",
     "1\n10\n|3\n1\n1\n1\n", "sum(n) never passed 10, and may reach 25"},
    {"a sum that cannot reach its limit",
     "t; t times: n; where; 1 <= t <= 2; 1 <= n <= 3; sum(n) <= 99", "1\n1\n|2\n3\n3\n", ""},
    {"a value that a sum keeps down",
     "t; t times: n; where; 1 <= t <= 2; 1 <= n <= 99; sum(n) <= 8", "1\n8\n|2\n1\n1\n", ""},
    {"one value that may take most of a sum",
     "n; d[n]; where; 2 <= n <= 8; 1 <= d < n; sum(d) == 2n - 2", "2\n1 1\n|8\n1 2 2 2 2 2 2 1\n",
     "d never passed 2, and may reach 7"},
    {"a value that only the sum bounds",
     "n; d[n]; where; 2 <= n <= 8; 1 <= d <= 99; sum(d) == 2n - 2", "2\n1 1\n|8\n1 2 2 2 2 2 2 1\n",
     "d never passed 2, and may reach 7"},
    {"a sum that leaves no choice", "n; a[n]; where; 1 <= n <= 4; 1 <= a <= 99; sum(a) <= n",
     "1\n1\n|4\n1 1 1 1\n", ""},
    {"a sum of squares", "a[3]; where; 1 <= a <= 999; sum(a * a) <= 102", "1 1 1\n|5 5 7\n",
     "a never passed 7, and may reach 10"},
    {"a value beside a counted one", "a[3]; where; 0 <= a <= 99; count(a == 0) >= 1", "0 1 2\n",
     "a never passed 2, and may reach 99"},
    {"a value beside the least", "a[3]; where; 0 <= a <= 99; min(a) == 0", "0 1 2\n",
     "a never passed 2, and may reach 99"},
    {"a product", "n m; where; 1 <= n, m <= 10; n * m <= 50", "1 10\n|10 1\n",
     "n * m never passed 10, and may reach 50"},
    {"ordered ends", "l r; where; 1 <= l < r <= 2", "1 2\n", ""},
    {"pairs", "n m; where; 1 <= n <= 4; 1 <= m <= 1000; m <= n * (n - 1) / 2", "2 1\n|4 6\n", ""},
    {"distinct values", "n; a[n]; where; 1 <= n <= 1000; 1 <= a <= 3; distinct(a)",
     "1\n1\n|3\n3 1 2\n", ""},
    {"a bound that may be out of reach",
     "n; a[n]; where; 1 <= n <= 100; 1 <= a <= 4; 2 * a[i - 1] <= a", "1\n1\n|3\n1 2 4\n",
     "n never passed 3; other rules may keep it from its bound of 100"},
};

TABLE(a_gap_is_what_the_rules_allow_and_no_input_had, GAPS)
{
    AUTO(Reach) reach = {0};
    const Description *description = plan_of(row->description)->description;

    note_inputs(&reach, description, row->inputs);
    assert_string_equal(gaps_of(&reach, description), row->gaps);
}

TEST(an_input_of_a_subtask_counts_for_the_whole_description)
{
    const char *text = "a b c; where; a in {200, 300}; 1 <= b, c <= 9; b + c <= 18";
    AUTO(Reach) reach = {0};

    note_inputs(&reach, plan_with(text, "a in {300}; b * c <= 9")->description,
                "300 1 9\n|300 9 1\n");
    assert_string_equal(gaps_of(&reach, plan_of(text)->description),
                        "a was never 200|b + c never passed 10, and may reach 18");
}

static void note_draw(Reach *reach, const FillPlan *plan, Draw draw)
{
    AUTO(Instance) instance = {0};
    Error err;

    EXPECT_OK(description_generate(plan, draw, &instance, NULL, &err));
    reach_note(reach, &instance);
}

TABLE(the_default_plan_leaves_no_gap, FORMATS)
{
    AUTO(Reach) reach = {0};
    const FillPlan *plan = plan_of_fixture(row->name);
    DefaultTests tests = default_plan(plan);

    FOR_EACH (test, &tests)
        for (int seed = 0; seed < test->count; seed++)
            note_draw(&reach, plan, (Draw){test->family, seed, test->most_size});
    assert_string_equal(gaps_of(&reach, plan->description), "");
}

TABLE(merging_what_was_packed_equals_noting_in_one_place, FORMATS)
{
    enum { ROUNDS = 20, WORKERS = 3 };
    const FillPlan *plan = plan_of_fixture(row->name);

    for (int round = 0, seed = 0; round < ROUNDS; round++) {
        AUTO(Reach) whole = {0};
        AUTO(Reach) merged = {0};
        AUTO(Buf) message = {0};
        AUTO(Buf) expected = {0};
        for (int worker = 0; worker < WORKERS; worker++) {
            AUTO(Reach) part = {0};
            for (int left = (round + worker) % 4; left--; seed++) {
                note_draw(&part, plan, (Draw){NULL, seed, 1 + seed % 40});
                note_draw(&whole, plan, (Draw){NULL, seed, 1 + seed % 40});
            }
            reach_pack(&part, &message);
        }
        for (Str rest = buf_view(&message); rest.length;)
            reach_unpack(&merged, &rest);
        assert_string_equal(gaps_of(&merged, plan->description),
                            gaps_of(&whole, plan->description));
        buf_resize(&message, 0);
        reach_pack(&merged, &message);
        reach_pack(&whole, &expected);
        assert_true(str_equal(buf_view(&message), buf_view(&expected)));
    }
}
