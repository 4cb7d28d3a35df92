#include "search/engine/failure.h"

#include "search/engine/certainty.h"
#include "search/engine/sources.h"

static bool score_run(const Failure *failure, RunKind kind, Evaluation *evaluation, Score *score,
                      Error *err)
{
    *score = 0;
    if (failure->excluded &&
        numbers_contain(failure->excluded, (int64_t)text_hash(blob_view(&evaluation->item.input))))
        return true;
    if (!failure->ignores_answers &&
        !(kind == RUN_QUICK ? oracle_solve : oracle_confirm)(failure->oracle, evaluation, err))
        return false;
    if (failure->needs_answer && evaluation->item.lacks_answer)
        return true;
    if (!subject_try(failure->subject, kind, evaluation, err))
        return false;
    *score = (failure->verdicts & VERDICT_BIT(evaluation_verdict(evaluation))) &&
             !(failure->needs_certainty &&
               evaluation_only_differs(failure->oracle->problem, evaluation));
    return true;
}

bool failure_score(void *failure, Evaluation *evaluation, Score *score, Error *err)
{
    return score_run(failure, RUN_QUICK, evaluation, score, err);
}

bool failure_confirm(void *failure, Evaluation *evaluation, Score *score, Error *err)
{
    int repeats = ((const Failure *)failure)->repeats;

    if (!score_run(failure, RUN_ORDINARY, evaluation, score, err))
        return false;
    for (int i = 0; i<repeats && * score> 0 && evaluation_verdict(evaluation) != VERDICT_TLE; i++) {
        evaluation->run.subject = NULL;
        if (!score_run(failure, RUN_ORDINARY, evaluation, score, err))
            return false;
    }
    return true;
}

Objective failure_objective(Failure *failure)
{
    return (Objective){failure_score, failure, failure_confirm};
}

/* Without a validator, a new crash or hang is most likely an answer to a broken input. */
unsigned verdicts_for_shrinking(const Oracle *oracle, Verdict verdict)
{
    return oracle_knows_validity(oracle) ? ANY_FAILURE
                                         : VERDICT_BIT(verdict) | VERDICT_BIT(VERDICT_WA);
}
