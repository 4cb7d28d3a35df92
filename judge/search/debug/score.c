#include "search/debug/score.h"

/* An edit meets failing witnesses until it brings one nearer to its answer, and from then on
 * passing and failing ones in turn. Most edits so cost one run, and one that only turns every
 * answer round a few more. */

/* It is given up once it has broken so many, and one for every two that it has mended. */
enum { MOST_BROKEN = 3 };
/* One that cannot be complete has shown what it does after so many runs. */
enum { ENOUGH_RUNS = 24 };
#define TINY 1e-9

static bool fails(const Baseline *run)
{
    return run->outcome.verdict != VERDICT_AC;
}

/* From that index on. The count if there is none. */
static size_t next_witness(const Scorer *scorer, size_t from, bool is_failing)
{
    while (from < scorer->witnesses->count && fails(&scorer->baselines[from]) != is_failing)
        from++;
    return from;
}

static bool is_given_up(const Scorer *scorer, const EditScore *score, bool has_gained)
{
    if (score->is_complete)
        return !has_gained && score->failing >= ENOUGH_RUNS;
    if (!has_gained)
        return score->failing >= scorer->chances;
    return (score->broken >= MOST_BROKEN && 2 * score->broken >= score->mended) ||
           score->failing + score->passing >= ENOUGH_RUNS;
}

bool score_edit(const Scorer *scorer, EditScore *score, Error *err)
{
    size_t count = scorer->witnesses->count, failing = next_witness(scorer, 0, true),
           passing = next_witness(scorer, 0, false);
    bool has_gained = failing == count;

    *score = (EditScore){.is_tried = true, .is_complete = true};
    while (failing < count || (passing < count && has_gained)) {
        bool takes_passing =
            has_gained && passing < count && (failing == count || score->passing < score->failing);
        size_t *index = takes_passing ? &passing : &failing;
        const Baseline *before = &scorer->baselines[*index];
        bool is_doubtful = scorer->witnesses->items[*index].is_doubtful;
        Baseline now;
        if (!scorer->run(scorer->context, *index, &now, err))
            return false;
        *index = next_witness(scorer, *index + 1, !takes_passing);
        score->passing += takes_passing;
        score->broken += takes_passing && fails(&now);
        score->failing += !takes_passing;
        score->mended += !takes_passing && !fails(&now);
        score->alters |= !takes_passing && !outcomes_alike(&now.outcome, &before->outcome);
        score->nearer += now.nearness - before->nearness;
        score->doubts += fails(&now) && is_doubtful;
        score->is_complete &= !fails(&now) || is_doubtful;
        has_gained |= now.nearness > before->nearness + TINY;
        if (is_given_up(scorer, score, has_gained))
            break;
    }
    score->is_complete &= has_gained && failing == count && passing == count;
    return true;
}

double score_gain(const EditScore *score)
{
    /* Coming nearer to an answer is often luck. */
    const double weight_of_nearness = 0.3;

    if (!score->failing)
        return 0;
    double mended = (double)score->mended / score->failing,
           nearer = MAX(score->nearer + score->broken, 0) / score->failing,
           kept = 1 - (double)score->broken / MAX(score->passing, 1);
    return MAX(mended, weight_of_nearness * MIN(nearer, 1)) * kept * kept;
}
