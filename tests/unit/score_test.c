/* How an edit is scored, and how soon a bad one is given up. */
#include "harness/harness.h"
#include "search/debug/score.h"

/* A letter for each witness: + passes, - fails, and ? fails and may be no valid input. */
static const struct {
    const char *name, *before, *after;
    bool is_complete;
    int doubts, runs, gain_in_percent;
} EDITS[] = {
    {"mends_all", "---+++", "++++++", true, 0, 6, 100},
    {"changes_nothing", "---+++", "---+++", false, 0, 1, 0},
    {"turns_every_answer_round", "------++++++", "++++++------", false, 0, 6, 0},
    {"mends_half", "----++", "++--++", false, 0, 6, 50},
    {"breaks_the_last", "--++++", "+++++-", false, 0, 6, 56},
    {"fails_a_doubtful_one", "-?++", "+-++", true, 1, 4, 50},
};

typedef struct {
    const char *after;
    int runs;
} Fake;

static Baseline run_of(char letter)
{
    return (Baseline){{letter == '+' ? VERDICT_AC : VERDICT_WA, .score = 0}, letter == '+'};
}

static bool run_fake(void *context, size_t witness, Baseline *result, Error *err)
{
    Fake *fake = context;

    (void)err;
    fake->runs++;
    *result = run_of(fake->after[witness]);
    return true;
}

TABLE(an_edit_gets_its_score_in_few_runs, EDITS)
{
    Witness witnesses[16] = {0};
    Baseline baselines[COUNT(witnesses)];
    size_t count = strlen(row->before);
    Fake fake = {row->after, 0};
    EditScore score;
    Error err;

    for (size_t i = 0; i < count; i++) {
        witnesses[i].is_doubtful = row->before[i] == '?';
        baselines[i] = run_of(row->before[i]);
    }
    assert_true(score_edit(
        &(Scorer){run_fake, &fake, &(Witnesses){witnesses, count, 0}, baselines, 1}, &score, &err));
    assert_int_equal(score.is_complete, row->is_complete);
    assert_int_equal(score.doubts, row->doubts);
    assert_int_equal(fake.runs, row->runs);
    assert_int_equal((int)(100 * score_gain(&score)), row->gain_in_percent);
}
