/* Which inputs edits are tried on, and which inputs a class's vote lets count. */
#include "harness/harness.h"

#include "base/clock.h"
#include "harness/lab.h"
#include "search/debug/vote.h"
#include "search/debug/witnesses.h"

static Witness witness(const char *input, const char *answer, Verdict verdict, int64_t time)
{
    AUTO(Evaluation) run = {.run.outcome = {verdict, .cpu = time}};

    blob_set(&run.item.input, str(input));
    blob_set(&run.item.answer, str(answer));
    return witness_of(&run, NULL, false);
}

static const char *inputs_of(const Witnesses *witnesses)
{
    const char *all = "";

    FOR_EACH (each, witnesses)
        all = format("%s%.*s|", all, STR_ARGS(blob_view(&each->item.input)));
    return all;
}

TEST(the_smallest_failure_stays_first_and_unlike_ones_follow)
{
    AUTO(Witnesses) witnesses = {0};

    witnesses_add(&witnesses, witness("9 8 7 6 5", "no", VERDICT_WA, SECOND / 10));
    witnesses_add(&witnesses, witness("0 0", "yes", VERDICT_WA, 0));
    witnesses_add(&witnesses, witness("1 2 3 4 5", "yes", VERDICT_WA, 0));
    witnesses_add(&witnesses, witness("7", "no", VERDICT_AC, 0));
    witnesses_add(&witnesses, witness("0 0 1", "no", VERDICT_WA, 0));
    witnesses_add(&witnesses, witness("0", "yes", VERDICT_WA, 0));
    witnesses_choose(&witnesses, 9, 9);
    assert_string_equal(inputs_of(&witnesses), "0|0 0 1|1 2 3 4 5|0 0|9 8 7 6 5|7|");
    witnesses_choose(&witnesses, 2, 0);
    assert_string_equal(inputs_of(&witnesses), "0|0 0 1|");
}

TEST(slow_witnesses_are_few)
{
    AUTO(Witnesses) witnesses = {0};

    for (int i = 0; i < 9; i++)
        witnesses_add(&witnesses, witness(format("%d", i), "", VERDICT_WA, SECOND));
    witnesses_choose(&witnesses, 9, 9);
    assert_int_equal(witnesses.count, 2);
}

TEST(a_counterexample_comes_early_but_is_never_the_failure)
{
    AUTO(Witnesses) witnesses = {0};

    witnesses_add(&witnesses, witness("11", "", VERDICT_WA, 0));
    witnesses_add(&witnesses, witness("222", "", VERDICT_WA, 0));
    witnesses_add(&witnesses, witness("33", "", VERDICT_AC, 0));
    witnesses_add_refuting(&witnesses, witness("4", "", VERDICT_WA, 0));
    witnesses_add_refuting(&witnesses, witness("5", "", VERDICT_TLE, 0));
    witnesses_add_refuting(&witnesses, witness("666", "", VERDICT_AC, 0));
    assert_string_equal(inputs_of(&witnesses), "11|4|222|5|666|33|");
}

static Verdict crash(const Numbers *input, int64_t *printed)
{
    sum(input, printed);
    return VERDICT_RE;
}

/* A voter is right, wrong, or crashes. */
static const struct {
    const char *name, *voters;
    bool has_reference, counts;
} VOTES[] = {
    {"three_agree", "rrr", false, true},
    {"two_are_too_few", "rr", false, false},
    {"one_of_four_differs", "rrrw", false, false},
    {"the_first_of_five_differs", "wrrrr", false, true},
    {"two_of_seven_differ", "rwrrwrr", false, false},
    {"one_of_seven_crashes", "rrrrrrc", false, false},
    {"all_agree_with_the_reference", "rrr", true, true},
    {"all_differ_from_the_reference", "www", true, false},
};

TABLE(an_input_counts_if_a_clear_majority_agrees, VOTES)
{
    Voters voters = {0};
    bool counts;
    Error err;

    lab_open("{}", row->has_reference ? sum : NULL);
    for (const char *voter = row->voters; *voter; voter++)
        PUSH(&voters, lab_program(*voter == 'r'   ? sum
                                  : *voter == 'w' ? always_wrong
                                                  : crash)
                          ->subject);
    AUTO(Evaluation) input = lab_input("2 3 4");
    EXPECT_OK(vote_on(&voters, &input, &counts, &err));
    free(voters.items);
    assert_int_equal(counts, row->counts);
    if (counts)
        assert_string_equal(buf_text(&input.item.answer.head), "7\n");
}
