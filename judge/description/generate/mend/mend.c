#include "description/generate/mend/mend.h"

#include "base/interrupt.h"
#include "description/generate/mend/mend_cell.h"
#include "description/generate/mend/mend_push.h"

/* A broken rule says how far its value must move. mend_push.c takes that down the expression: an
 * operator tells each operand where to go, and an aggregate shares the way among its rows. At the
 * bottom, mend_cell.c moves single values. tally.c keeps the aggregates up to date meanwhile, so a
 * rule costs about as much as a few passes over its rows.
 *
 * A rule is first mended gently, which breaks no other. If that fails it is undone and done with
 * force, and the next round mends what the force broke. So with sum(a) == k and count(a == 0) == 3,
 * the zeros are forced in, and then the other values make up the sum. */

/* Rules that can hold together nearly always do after three rounds. */
enum { MOST_ROUNDS = 10 };
/* Rounds in a row that mend nothing. The second and third start from what the first came near to.
 */
enum { MOST_VAIN_ROUNDS = 3 };
/* A rule needs up to a dozen looks at each value, and the least effort lets a tiny input have all
 * its rounds. Rules that contradict each other use all of it. */
enum { EFFORT_PER_VALUE = 40, LEAST_EFFORT = 3000 };

/* This is quicker than the tallies, and most inputs need no more. */
static bool needs_mending(const Filler *filler, int scope)
{
    AUTO(Evaluator) evaluator = {.instance = filler->instance};

    FOR_EACH (rule, &filler->plan->scopes[scope].mended)
        for (int row = 0;
             row < instance_count(filler->instance, (*rule)->test->scope) && !interrupt_pending();
             row++) {
            evaluator_move(&evaluator, (*rule)->test->scope, row);
            evaluator.is_missing = false;
            if (!evaluate(&evaluator, (*rule)->test) && !evaluator.is_missing)
                return true;
        }
    return false;
}

/* Returns whether it is mended in the current row. */
static bool mend_row(Mender *mender, const Rule *rule)
{
    mender->rule = rule;
    mender->rule_row = mender_rows(mender)[rule->test->scope];
    mender->changes.count = 0;
    mender->is_forceful = mender->was_held_back = false;
    if (mend_push(mender, rule->test, HOLDS))
        return true;
    if (!mender->was_held_back)
        return false;
    cells_undo(mender, 0);
    mender->is_forceful = true;
    return mend_push(mender, rule->test, HOLDS);
}

typedef struct {
    int mended, unmended; /* Rows of rules. */
} Round;

static Round mend_rules(Mender *mender)
{
    Round round = {0};

    FOR_EACH (guard, &mender->filler->plan->guards) {
        const Expression *test = guard->rule->test;
        if (guard->last_scope > mender->last_scope || !(test->variables & mender->movable))
            continue;
        for (int row = 0; row < instance_count(mender->filler->instance, test->scope); row++) {
            evaluator_move(&mender->tallies.evaluator, test->scope, row);
            if (!mender_holds(mender, guard->rule))
                ++*(mend_row(mender, guard->rule) ? &round.mended : &round.unmended);
        }
    }
    tallies_clear(&mender->tallies);
    return round;
}

static void mender_free(Mender *mender)
{
    tallies_clear(&mender->tallies);
    free(mender->changes.items);
    for (int i = 0; i < MOST_VARIABLES; i++) {
        free(mender->picked[i].items);
        free(mender->rankings[i].rows);
        free(mender->rankings[i].ranks);
        key_set_free(&mender->tuples[i].keys);
    }
}

void mend_scope(Filler *filler, int scope)
{
    const Description *description = filler->description;
    const ScopePlan *plan = &filler->plan->scopes[scope];

    if (!needs_mending(filler, scope))
        return;
    Mender mender = {filler,
                     description,
                     scope,
                     plan->movable,
                     .tallies.evaluator.instance = filler->instance,
                     .effort = LEAST_EFFORT};

    for (int i = 0; i <= scope; i++)
        mender.effort += EFFORT_PER_VALUE * (int64_t)instance_count(filler->instance, i) *
                         (int64_t)MAX(filler->plan->scopes[i].order.count, 1);
    const int64_t effort = mender.effort;
    for (int rounds = 0, vain = 0;
         rounds < MOST_ROUNDS && vain < MOST_VAIN_ROUNDS && mender.effort > 0; rounds++) {
        Round round = mend_rules(&mender);
        if (!round.mended && !round.unmended)
            break;
        vain = round.mended ? 0 : vain + 1;
        /* Scaling a whole array cannot change a ratio, as in 2 * max(a) > sum(a). */
        mender.is_greedy = round.unmended;
    }
    filler->work += effort - mender.effort;
    mender_free(&mender);
    /* The filler has kept sums of the old values. */
    evaluator_free(&filler->evaluator);
    filler->evaluator = (Evaluator){.instance = filler->instance};
}
