/* Which sentences of made-up statements are listed, become rules, or are passed over. */
#include "harness/harness.h"
#include "harness/stated.h"

#define BOUNDS "1 <= n <= 100\n1 <= a <= 1000\n"

typedef enum { PASSED_OVER, LISTED } Outcome;

static const struct {
    const char *name;
    Section section;
    const char *sentence;
    Outcome outcome;
    const char *rules; /* Those that it adds, each with a line feed. */
} SENTENCES[] = {
    {"points", SECTION_INPUT, "For 40 points $n \\le 10$.", PASSED_OVER, ""},
    {"slow_solutions", SECTION_INPUT, "Solutions that handle $n \\le 10$ earn less.", PASSED_OVER,
     ""},
    {"early_tests", SECTION_INPUT, "In the first three tests $n \\le 10$.", PASSED_OVER, ""},
    {"second_bound", SECTION_INPUT, "Bronze: $n \\le 10$.", LISTED, ""},
    {"second_bound_as_product", SECTION_CONSTRAINTS, "Tiny: $1 \\le a_i \\le 2 \\cdot 10^2$",
     LISTED, ""},
    {"same_bound_again", SECTION_INPUT, "Here $a_i \\le 10^3$.", PASSED_OVER, "a <= 10^3\n"},
    {"bound_of_a_type", SECTION_INPUT, "$n$ is an integer with at most 6 digits.", PASSED_OVER,
     "-10^6 < n < 10^6\n"},
    {"story_rule", SECTION_STORY, "Fortunately, $n$ is odd.", PASSED_OVER, "n % 2 != 0\n"},
    {"story_sum", SECTION_STORY, "The sum of $a$ is even.", PASSED_OVER, "sum(a) % 2 == 0\n"},
    {"story_against_sample", SECTION_STORY, "Here, $n$ is even.", LISTED, ""},
    {"story_by_noun", SECTION_STORY, "Every value occurs at most three times.", LISTED, ""},
    {"story_condition", SECTION_STORY, "Mia wins if $n$ is odd.", PASSED_OVER, ""},
    {"story_task", SECTION_STORY, "Each number must be used at most once.", PASSED_OVER, ""},
    {"story_example", SECTION_STORY, "Take this example. $n$ is odd.", PASSED_OVER, ""},
    {"story_definition", SECTION_STORY, "A permutation is a list of distinct ranks.", PASSED_OVER,
     ""},
    {"story_let", SECTION_STORY, "Let $b$ be the sorted list of heights.", PASSED_OVER, ""},
    {"story_let_input", SECTION_STORY, "Let $a$ be a list that Mia has sorted.", LISTED, ""},
    {"story_let_value", SECTION_STORY, "Let $a$ be the sorted list of heights.", LISTED, ""},
    {"story_step_on_input", SECTION_STORY, "Sort the given permutation.", LISTED, ""},
    {"story_step", SECTION_STORY, "Then sort the lamps in descending order.", PASSED_OVER, ""},
    {"story_step_with_promise", SECTION_STORY, "Sort the lamps, which are guaranteed to be unlike.",
     LISTED, ""},
    {"story_consequence", SECTION_STORY, "It can be shown that the best row is unique.",
     PASSED_OVER, ""},
    {"story_by_constraints", SECTION_STORY,
     "The constraints of the problem guarantee that Mia can win.", PASSED_OVER, ""},
    {"items_of_a_task", SECTION_STORY,
     "Count the rows that satisfy the following.\n\n- The row is increasing.", PASSED_OVER, ""},
    {"items_of_the_input", SECTION_STORY,
     "The lamps satisfy the following.\n\n- Their row is increasing.", LISTED, ""},
    {"equal_to_itself", SECTION_CONSTRAINTS, "$a_i = a_i$", LISTED, ""},
    {"compared_with_itself", SECTION_STORY, "$n$ is between $0$ and $n$.", LISTED, ""},
    {"total_without_rule", SECTION_INPUT, "There are at least $n$ bulbs in total.", LISTED, ""},
    {"total_with_rule", SECTION_INPUT, "There are at least $n$ bulbs in total. $\\sum a_i \\ge n$",
     PASSED_OVER, "sum(a) >= n\n"},
    {"story_assumption", SECTION_STORY, "You may assume that $n$ ropes can be tied.", LISTED, ""},
    {"given_before_task", SECTION_STORY, "Given sorted heights, find the best.", LISTED, ""},
    {"asked_behind_given", SECTION_STORY, "Given heights, find a sorted part.", PASSED_OVER, ""},
    {"note_rule", SECTION_NOTES, "In all tests $n$ is odd.", PASSED_OVER, "n % 2 != 0\n"},
    {"note_promise", SECTION_NOTES, "The tests have only increasing lists.", LISTED, ""},
    {"note_on_sample", SECTION_NOTES, "Here $n$ is odd.", PASSED_OVER, ""},
    {"note_on_named_sample", SECTION_NOTES, "In the sample, $a_i$ is always positive.", PASSED_OVER,
     ""},
    {"output_promise", SECTION_OUTPUT, "The answer is never more than 50.", LISTED, ""},
    {"output_task", SECTION_OUTPUT, "The answer must always be even.", PASSED_OVER, ""},
    {"separators", SECTION_INPUT, "All values are separated by one blank.", PASSED_OVER, ""},
    {"no_guarantee", SECTION_INPUT, "It is not guaranteed that a winner exists.", PASSED_OVER, ""},
    {"restatement", SECTION_INPUT, "All $a_i$ are distinct, i.e. no lamp has a twin.", PASSED_OVER,
     "distinct(a)\n"},
    {"behind_restatement", SECTION_INPUT,
     "All $a_i$ are distinct, i.e. no lamp has a twin, and no lamp is broken.", LISTED,
     "distinct(a)\n"},
    {"unknown_promise", SECTION_INPUT, "No lamp outshines its two neighbours.", LISTED, ""},
};

static const Statement *read_with(Section section, const char *sentence, const char *gloss)
{
    const char *in[SECTION_COUNT] = {"", "", "", "", "", ""};

    in[section] = sentence;
    return stated(
        format("## Statement\n\nThere are some lamps. %s\n\n## Input\n\n"
               "The first line contains an integer $n$ ($1 \\le n \\le 100$). The second "
               "line contains $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 1000$)%s. "
               "%s\n\n## Constraints\n\n%s\n\n## Output\n\nPrint one number. %s\n\n"
               "## Sample Input 1\n\n```\n3\n1 2 3\n```\n\n"
               "## Sample Output 1\n\n```\n0\n```\n\n## Note\n\n%s\n",
               in[SECTION_STORY], gloss, in[SECTION_INPUT], in[SECTION_CONSTRAINTS],
               in[SECTION_OUTPUT], in[SECTION_NOTES]));
}

TABLE(sentence, SENTENCES)
{
    const Statement *statement = read_with(row->section, row->sentence, "");

    assert_string_equal(stated_rules(statement), format(BOUNDS "%s", row->rules));
    EXPECT(statement->unread.count == (row->outcome == LISTED), "listed: %s",
           stated_unread(statement));
}

static const struct {
    const char *name, *gloss;
    Outcome outcome;
} GLOSSES[] = {
    {"noun", " — the range of each lamp", PASSED_OVER},
    {"equals", ", where $a_i$ equals the height of lamp $i$", PASSED_OVER},
    {"count", " — the number of different colours of each lamp", PASSED_OVER},
    {"promise_within", " — the heights, no three of which form a triangle", LISTED},
    {"promise_behind", " — the heights, which must form a valid skyline", LISTED},
};

TABLE(gloss, GLOSSES)
{
    const Statement *statement = read_with(SECTION_INPUT, "", row->gloss);

    assert_string_equal(stated_rules(statement), BOUNDS);
    EXPECT(statement->unread.count == (row->outcome == LISTED), "listed: %s",
           stated_unread(statement));
}

TEST(a_smaller_bound_that_comes_with_other_rules_is_doubted)
{
    const Statement *statement =
        read_with(SECTION_INPUT, "Bronze: $1 \\le a_i \\le n \\le 10$.", "");

    EXPECT_IN(stated_unread(statement), "n has two upper bounds");
}
