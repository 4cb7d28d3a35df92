#include "search/engine/sometimes.h"

#include "search/engine/certainty.h"
#include "search/engine/sources.h"

/* A quick run may break a limit for reasons of its own, so only these are followed up. */
static bool shows_fault(const Failure *failure, const Evaluation *evaluation)
{
    return (failure->verdicts & FAULT_VERDICTS & VERDICT_BIT(evaluation_verdict(evaluation))) &&
           !(failure->needs_certainty &&
             evaluation_only_differs(failure->oracle->problem, evaluation));
}

static bool run_again(const Failure *failure, RunKind kind, Evaluation *evaluation, Error *err)
{
    evaluation->run.subject = NULL;
    return subject_try(failure->subject, kind, evaluation, err);
}

/* Each miss halves the effort, so all of them together cost at most twice the first. */
static bool retry(Sometimes *self, Evaluation *evaluation, Error *err)
{
    Budget whole = self->search->budget;
    int halvings = MIN(self->misses, 20);
    Budget budget = budget_part(whole, 1 + (MIN(RETRY_TIME, budget_left(whole) / 2) >> halvings));

    for (int left = MOST_RETRIES >> halvings;
         left && !shows_fault(self->failure, evaluation) && !budget_is_spent(budget); left--)
        if (!run_again(self->failure, RUN_ORDINARY, evaluation, err))
            return false;
    return true;
}

/* Also where a cross-check has blamed the reused process, because its few runs agreed. */
static void note_variation(const Subject *subject, Shortcut *in_place)
{
    Shortcut *shortcut = in_place ? in_place : subject->trials[RUN_QUICK].runner.shortcut;

    if (shortcut)
        shortcut->state = SHORTCUT_VARIES;
}

/* A lane's watch may have seen a failure already, in a build of its own. */
static bool score(void *context, Evaluation *evaluation, Score *fails, Error *err)
{
    const Sometimes *self = context;

    *fails = shows_fault(self->failure, evaluation);
    return *fails > 0 || failure_score(self->failure, evaluation, fails, err);
}

static bool confirm(void *context, Evaluation *evaluation, Score *fails, Error *err)
{
    Sometimes *self = context;
    Failure *failure = self->failure;
    bool was_seen = shows_fault(failure, evaluation);
    bool has_crashed = evaluation_verdict(evaluation) == VERDICT_RE;
    bool was_forked = evaluation->run.subject == failure->subject && !evaluation->run.in_place;
    Shortcut *in_place = evaluation->run.in_place;
    uint64_t answer = text_hash(blob_view(&evaluation->item.answer));

    if (!failure_confirm(failure, evaluation, fails, err))
        return false;
    /* If the answer has changed, the reference's quick run was at fault. */
    if (*fails > 0 || !was_seen ||
        (!has_crashed && answer != text_hash(blob_view(&evaluation->item.answer))))
        return true;
    if (!retry(self, evaluation, err))
        return false;
    if (shows_fault(failure, evaluation)) {
        *fails = evaluation->run.is_intermittent = true;
        note_variation(failure->subject, in_place);
        return true;
    }
    self->misses++;
    evidence_note_unconfirmed(&self->search->notes, evaluation);
    if (!was_forked)
        return true;
    Outcome outcome;
    if (!subject_outcome(failure->subject, RUN_QUICK, &evaluation->item, &outcome, err))
        return false;
    if (!verdict_fails(outcome.verdict))
        note_variation(failure->subject, NULL);
    return true;
}

Objective sometimes_objective(Sometimes *sometimes)
{
    return (Objective){score, sometimes, confirm};
}
