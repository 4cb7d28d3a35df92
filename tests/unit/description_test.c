#include "harness/described.h"
#include "harness/formats.h"
#include "harness/harness.h"

#include "description/generate/default_plan.h"
#include "description/infer/infer.h"
#include "description/measure.h"
#include "description/validate.h"
#include "run/problem/features.h"
#include "run/problem/guess.h"
#include "search/engine/editor.h"
#include "search/engine/reduce.h"

TABLE(whatever_is_generated_edited_or_shrunk_is_valid, FORMATS)
{
    enum { SEEDS = 120, EDITS = 24 };
    const FillPlan *plan = plan_of_fixture(row->name);
    size_t counts[EDIT_VARY + 1] = {0};

    for (int seed = 0; seed < SEEDS; seed++) {
        const char *input = generated(plan, (Draw){NULL, seed, size_for_reach(plan, seed / 4)});
        EXPECT(!*objection_to(plan, input), "%s in:\n%s", objection_to(plan, input), input);
        for (EditKind kind = EDIT_SIMPLIFY; kind <= EDIT_VARY; kind++) {
            AUTO(Strings) edited = edits_of(plan, kind, input, kind == EDIT_MIRROR ? 0 : seed % 40,
                                            kind == EDIT_MIRROR ? MOST_MIRRORS : EDITS);
            FOR_EACH (text, &edited)
                EXPECT(!*objection_to(plan, *text), "%s in:\n%s", objection_to(plan, *text), *text);
            counts[kind] += edited.count;
        }
    }
    assert_true(counts[EDIT_SIMPLIFY] > SEEDS && counts[EDIT_VARY] > SEEDS);
}

TABLE(the_default_plan_is_valid_and_reaches_every_bound, FORMATS)
{
    AUTO(Buf) features = {0};
    const FillPlan *plan = plan_of_fixture(row->name);
    DefaultTests tests = default_plan(plan);
    Feature feature, other;

    FOR_EACH (test, &tests)
        for (int seed = 0; seed < test->count; seed++) {
            AUTO(Instance) instance = instance_new(plan->description);
            EXPECT(description_validate(
                       &instance, str(generated(plan, (Draw){test->family, seed, test->most_size})),
                       NULL),
                   "%s is invalid", test->name);
            instance_measure(&instance, &features);
        }
    AUTO(Strings) checked = {0};
    for (Str rest = buf_view(&features); feature_next(&rest, &feature);) {
        const char *key =
            format("%s %lld %lld", feature.name, (long long)feature.low, (long long)feature.high);
        bool has_low = feature.low == INT64_MIN, has_high = feature.high == INT64_MAX;
        if (strings_contain(&checked, key))
            continue;
        strings_add(&checked, key);
        for (Str all = buf_view(&features); feature_next(&all, &other);) {
            has_low |= !strcmp(other.name, feature.name) && other.value == feature.low;
            has_high |= !strcmp(other.name, feature.name) && other.value == feature.high;
        }
        EXPECT(has_low && has_high, "no case has the %s bound of %s", has_low ? "upper" : "lower",
               key);
    }
    assert_true(checked.count > 0);
}

TABLE(an_inferred_description_accepts_other_inputs_of_the_format, FORMATS)
{
    AUTO(Arena) arena = {0};
    AUTO(Examples) examples = {0};
    const FillPlan *plan = plan_of_fixture(row->name);
    DefaultTests tests = default_plan(plan);
    int accepted = 0;

    FOR_EACH (test, &tests)
        for (int seed = 0; seed < test->count; seed++)
            examples_add(&examples, test->name,
                         str(generated(plan, (Draw){test->family, seed, test->most_size})));
    const FillPlan *guess = guess_description(&examples, INFER_ROUNDED, &arena);
    assert_non_null(guess);
    for (int seed = 100; seed < 200; seed++)
        accepted +=
            !*objection_to(guess, generated(plan, (Draw){NULL, seed, size_for_reach(plan, 8)}));
    EXPECT(accepted >= 95, "%d of 100 fit:\n%s", accepted, guess->description->text);
}

#define LIST "n; a[n]; where; 1 <= n <= 5; -9 <= a <= 9"
#define EDGES "n m; m times: u v; where; 1 <= n <= 5; 0 <= m <= 9; 1 <= u, v <= n; "

static const struct {
    const char *name, *description, *input, *objection;
} INPUTS[] = {
    {"valid", LIST, "2\n-9 9\n", ""},
    {"a bound", LIST, "2\n1 10\n", "2:3: a = 10 breaks the rule a <= 9"},
    {"too few", LIST, "2\n1\n", "2:2: expected a space and then a, but found the end of the line"},
    {"too many", LIST, "1\n1 2\n", "2:2: expected the end of the line, but found a space"},
    {"a needless zero", LIST, "1\n01\n", "2:1: expected a without a needless zero"},
    {"minus zero", LIST, "1\n-0\n", "2:1: expected a without"},
    {"past 64 bits", LIST, "1\n18446744073709551617\n", "2:1: expected a within its bounds"},
    {"CRLF", LIST, "1\r\n1\r\n", "1:2: expected the end of the line, but found a carriage return"},
    {"more lines", LIST, "1\n1\n\n", "3:1: expected the end of the input"},
    {"a huge count", LIST, "99999999999\n1\n", "1:1: n = 99999999999 breaks the rule n <= 5"},
    {"a repeat", LIST "; distinct(a)", "3\n1 2 1\n",
     "2:5: a = 1 has occurred before, against distinct(a)"},
    {"order", LIST "; increasing(a)", "3\n1 2 2\n", "2:5: a = 2 is out of order"},
    {"no permutation", LIST "; permutation(a)", "3\n1 2 4\n", "2:5: "},
    {"a sum from below", LIST "; sum(a) >= 5", "2\n2 2\n", "sum(a) >= 5, which compares 4 with 5"},
    {"a sum", LIST "; sum(a) <= 3", "2\n2 2\n", "sum(a) <= 3, which compares 4 with 3"},
    {"an element", LIST "; a[1] == 0", "2\n2 0\n", "a[1] == 0"},
    {"a position", LIST "; a <= n - i", "2\n1 1\n", "2:3: "},
    {"a cycle", EDGES "tree(u, v)", "4 3\n1 2\n2 3\n3 1\n", "4:3: "},
    {"an edge turned round", EDGES "graph(u, v); simple(u, v)", "3 2\n1 2\n2 1\n", "3:3: "},
    {"an arc turned round", EDGES "digraph(u, v); simple(u, v)", "3 2\n1 2\n2 1\n", ""},
    {"a lone vertex", EDGES "graph(u, v); connected(u, v)", "3 1\n1 2\n", "connected(u, v)"},
    {"a diamond", EDGES "digraph(u, v); acyclic(u, v)", "4 4\n1 2\n1 3\n2 4\n3 4\n", ""},
    {"a letter", "s; where; s in [a-z]; len(s) <= 5", "abC\n",
     "1:3: the character 'C' in s is not among [a-z]"},
    {"spaces", "k s; where; s in [ a-z]; len(s) <= 9; k in {1, 5}", "5 a b\n", ""},
    {"decimals", "x; where; 0 <= x <= 1.5; decimals(x) <= 2", "0.125\n",
     "1:1: expected x with at most 2 decimals"},
    {"pasted", "n m; where; 1 ≤ n ≤ 2×10^5; −5 ≤ m ≤ 2·10^5 # ok; n ≠ m", "200000 -5\n", ""},
};

TABLE(the_validator_names_line_column_and_rule, INPUTS)
{
    const char *objection = objection_to(plan_of(row->description), row->input);

    EXPECT_IN(objection, row->objection);
    assert_int_equal(!*objection, !*row->objection);
}

static const struct {
    const char *name, *description, *message;
} MISTAKES[] = {
    {"an unknown name", "n\nwhere\n1 <= m <= 5", "d:3:6: "},
    {"no upper bound", "n\na[n]\nwhere\n1 <= n <= 5\n0 <= a", "d:2:1: a has no upper bound"},
    {"no longest length", "s\nwhere\ns in [a-z]", "d:1:1: "},
    {"a name twice", "n n\nwhere\n1 <= n <= 5", "d:1:3: the name n is used already"},
    {"bounds that cross", "n\nwhere\n5 <= n <= 1", "d:3:"},
    {"rules that cannot all hold", "x y\nwhere\n1 <= x, y <= 5\nx + y == 11", "d:4:"},
    {"too many distinct values", "n\na[n]\nwhere\n6 <= n <= 9\n1 <= a <= 5\ndistinct(a)", "d:"},
    {"no where", "n\n1 <= n <= 5", "Rules come after a line `where`"},
    {"a table in one line", "n\na[n][n]\nwhere", "d:2:5: an array is one line"},
    {"too large an input", "n\na[n]\nwhere\n1 <= n <= 1e12\n0 <= a <= 1", "d:"},
};

TABLE(a_mistake_gets_its_place_and_cause, MISTAKES)
{
    EXPECT_IN(refusal_of(row->description), row->message);
}

TEST(rules_that_no_input_keeps_end_in_a_message)
{
    const FillPlan *plan = plan_of("x\nwhere\n1 <= x <= 1e9\nx % 4 == 1\nx % 6 == 2");

    EXPECT_IN(failure_to_generate(plan, (Draw){NULL, 1, 100}),
              "no input could be built that keeps x % ");
}

static const struct {
    const char *name, *text, *candidate;
    bool is_offered;
} GUESSES[] = {
    {"lines and their count", "2\n5 6\n7 8\n", "1\n7 8\n", true},
    {"tokens and their count", "3\n5 6 7\n", "2\n5 7\n", true},
    {"a count that leads its line", "3 5 6 7\n", "2 5 7\n", true},
    {"columns of a grid", "2 3\nabc\ndef\n", "2 2\nac\ndf\n", true},
    {"letters of a lone word", "abcd\n", "cd\n", true},
    {"a smaller number", "70 9\n", "1 9\n", true},
    {"one test of several", "2\n1\n5\n2\n6 7\n", "1\n2\n6 7\n", true},
    {"within one test", "2\n1\n5\n2\n6 7\n", "2\n1\n5\n1\n6\n", true},
    {"tests of several lengths", "2\n2 1\n1 2\n4 2\n3 2\n2 4\n", "1\n2 1\n1 2\n", true},
    {"not tokens without their count", "3\n5 6 7\n", "3\n5 7\n", false},
    {"a tree's leaf", "4\n1 4\n4 2\n3 4\n", "3\n1 3\n3 2\n", true},
    {"a leaf of a tree counted from 0", "3\n0 2\n2 1\n", "2\n0 1\n", true},
    {"not a tree's vertex into a cycle", "4\n1 4\n4 2\n3 4\n", "4\n1 4\n4 1\n3 4\n", false},
    {"not an edge into a loop", "5 2\n1 4\n4 2\n", "5 2\n1 1\n4 2\n", false},
    {"a string of digits with its length", "4\n1011\n", "2\n11\n", true},
    {"not a string of digits as a number", "4\n1011\n", "4\n1\n", false},
    {"a grid of digits", "2 3\n101\n110\n", "2 2\n11\n10\n", true},
    {"not the second of two equal counts", "3 3\n5 6 7\n", "3 2\n5 7\n", false},
    {"not queries that are as wide as the list", "3 2\n5 6 7\n1 1 9\n2 1 3\n",
     "2 2\n5 6\n1 1\n2 1\n", false},
    {"not one of two operands", "70 9\n", "70\n", false},
    {"not zero for a positive number", "70 9\n", "0 9\n", false},
    {"tests up to a last line", "2\n5 6\n3\n7 8 9\n1\n4\n0\n", "2\n5 6\n1\n4\n0\n", true},
};

TABLE(one_input_is_enough_to_shrink_by, GUESSES)
{
    AUTO(Arena) arena = {0};
    AUTO(Examples) examples = {0};
    AUTO(Strings) candidates = {0};
    bool is_offered = false;

    examples_add(&examples, "input", str(row->text));
    const FillPlan *guess = guess_description(&examples, INFER_CAUTIOUS, &arena);
    assert_non_null(guess);
    editor_edit_structure(guess, EDIT_SIMPLIFY, str(row->text), 0, 1000, &candidates);
    FOR_EACH (candidate, &candidates)
        is_offered |= str_is(str(*candidate), row->candidate);
    EXPECT(candidates.count && is_offered == row->is_offered, "by:\n%s", guess->description->text);
}

TEST(plain_text_is_cut_only_where_a_validator_looks)
{
    AUTO(Strings) bold = {0};
    AUTO(Strings) careful = {0};

    reduce_text(str("2 word\nb 700\nd\n"), false, 0, 1000, &bold);
    reduce_text(str("2 word\nb 700\nd\n"), true, 0, 1000, &careful);
    assert_true(strings_contain(&bold, "2 word\nd\n") &&
                strings_contain(&bold, "2 wo\nb 700\nd\n") &&
                strings_contain(&bold, "2 word\n700\nd\n"));
    FOR_EACH (text, &careful)
        assert_true(text_starts_with(*text, "2 word\nb "));
    assert_true(strings_contain(&careful, "2 word\nb 1\nd\n"));
}
