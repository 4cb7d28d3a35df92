#include "search/debug/score.h"

/* An edit meets failing witnesses until it brings one nearer to its answer, and from then on
 * passing and failing ones in turn. Most edits so cost one run, and one that only turns every
 * answer round a few more. The slow witnesses come last. */

/* It is given up once it has broken so many, and one for every two that it has mended. */
enum { MOST_BROKEN = 3 };
/* One that cannot be complete has shown what it does after so many runs. */
enum { ENOUGH_RUNS = 24 };
/* One that has passed so many without a fault is worth waiting for. */
enum { RUNS_FOR_PATIENCE = 2 };
#define TINY 1e-9

static bool fails(const Baseline *run)
{
    return run->outcome.verdict != VERDICT_AC;
}

/* Of that side and speed, from that index on. The count if there is none. */
static size_t next_witness(const Scorer *scorer, size_t from, bool is_failing, bool is_slow)
{
    while (from < scorer->witnesses->count && (fails(&scorer->baselines[from]) != is_failing ||
                                               scorer->baselines[from].is_slow != is_slow))
        from++;
    return from;
}

static bool is_given_up(const Scorer *scorer, const EditScore *score)
{
    if (score->is_complete)
        return !score->has_gained && score->failing >= ENOUGH_RUNS;
    if (!score->has_gained)
        return score->failing >= scorer->chances || score->derails;
    return (score->derails && score->broken) ||
           (score->broken >= MOST_BROKEN && 2 * score->broken >= score->mended) ||
           score->failing + score->passing >= ENOUGH_RUNS;
}

static bool meet(const Scorer *scorer, size_t index, EditScore *score, Error *err)
{
    const Baseline *before = &scorer->baselines[index];
    bool is_doubtful = scorer->witnesses->items[index].is_doubtful;
    bool is_patient = score->is_complete && score->has_gained && !score->doubts &&
                      score->failing + score->passing >= RUNS_FOR_PATIENCE;
    Baseline now;

    if (!scorer->run(scorer->context, index, is_patient, &now, err))
        return false;
    if (fails(before)) {
        score->failing++;
        score->mended += !fails(&now);
        score->alters |= !outcomes_alike(&now.outcome, &before->outcome);
    } else {
        score->passing++;
        score->broken += fails(&now);
    }
    score->derails |= fails(&now) && now.outcome.verdict != VERDICT_WA &&
                      now.outcome.verdict != before->outcome.verdict;
    score->nearer += now.nearness - before->nearness;
    score->doubts += fails(&now) && is_doubtful;
    score->is_complete &= !fails(&now) || is_doubtful;
    score->has_gained |= now.nearness > before->nearness + TINY;
    return true;
}

static bool meet_all(const Scorer *scorer, bool is_slow, EditScore *score, Error *err)
{
    size_t count = scorer->witnesses->count, failing = next_witness(scorer, 0, true, is_slow),
           passing = next_witness(scorer, 0, false, is_slow);

    while ((failing < count || (passing < count && score->has_gained)) &&
           (score->is_complete || !is_slow)) {
        bool takes_passing = score->has_gained && passing < count &&
                             (failing == count || score->passing < score->failing);
        size_t *index = takes_passing ? &passing : &failing;
        if (!meet(scorer, *index, score, err))
            return false;
        *index = next_witness(scorer, *index + 1, !takes_passing, is_slow);
        if (is_given_up(scorer, score))
            break;
    }
    score->is_complete &= failing == count && passing == count;
    return true;
}

bool score_edit(const Scorer *scorer, EditScore *score, Error *err)
{
    *score = (EditScore){.is_tried = true, .is_complete = true};
    if (!meet_all(scorer, false, score, err) || !meet_all(scorer, true, score, err))
        return false;
    score->is_complete &= score->has_gained;
    return true;
}

/* The shares are of one more than it has met, so that a few runs prove little. */
double score_gain(const EditScore *score)
{
    /* Coming nearer to an answer is often luck. */
    const double weight_of_nearness = 0.3;

    if (!score->failing)
        return 0;
    double mended = score->mended / (score->failing + 1.0),
           nearer = MAX(score->nearer + score->broken, 0) / score->failing,
           kept = 1 - score->broken / (score->passing + 1.0);
    return MAX(mended, weight_of_nearness * MIN(nearer, 1)) * kept * kept;
}
