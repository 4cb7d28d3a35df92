/* How an edit is scored, and how soon a bad one is given up. */
#include "harness/harness.h"
#include "search/debug/score.h"

/* A letter for each witness: + passes, - fails, ? fails and may be no valid input, s fails
 * slowly, and w passes if it is waited for. */
static const struct {
    const char *name, *before, *after;
    bool is_complete;
    int doubts, runs, gain_in_percent;
} EDITS[] = {
    {"mends_all", "---+++", "++++++", true, 0, 6, 75},
    {"changes_nothing", "---+++", "---+++", false, 0, 1, 0},
    {"turns_every_answer_round", "------++++++", "++++++------", false, 0, 6, 4},
    {"mends_half", "----++", "++--++", false, 0, 6, 40},
    {"breaks_the_last", "--++++", "+++++-", false, 0, 6, 42},
    {"fails_a_doubtful_one", "-?++", "+-++", true, 1, 4, 33},
    {"is_spared_a_slow_one", "--s++", "+-+++", false, 0, 4, 33},
    {"meets_a_slow_one_last", "-s++", "+-++", false, 0, 4, 33},
    {"is_waited_for", "--++", "+w++", true, 0, 4, 66},
};

typedef struct {
    const char *after;
    int runs;
} Fake;

static Baseline run_of(char letter)
{
    return (Baseline){
        {letter == '+' ? VERDICT_AC : VERDICT_WA, .score = 0}, letter == '+', letter == 's'};
}

static bool run_fake(void *context, size_t witness, bool is_patient, Baseline *result, Error *err)
{
    Fake *fake = context;

    (void)err;
    fake->runs++;
    *result = run_of(fake->after[witness] == 'w' && is_patient ? '+' : fake->after[witness]);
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
