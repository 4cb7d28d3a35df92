#include "search/debug/gather.h"

#include "run/problem/load_case.h"
#include "search/engine/editor.h"
#include "search/engine/undefined.h"

/* Witnesses that fail, and as many that pass. Each edit that helps meets them all. */
enum { MOST_WITNESSES = 10, MOST_TIME_OUTS = 2, NEIGHBOURS = 40 };
/* Of the time that is left. Most of it is for the fix. */
#define SEARCH_SHARE 0.5
#define SHRINK_SHARE 0.1

/* A case that is `name`d is a stored one or a sample. */
static bool add_case(Debugging *result, const Case *item, const char *name, Verdict *verdict,
                     Error *err)
{
    Study *study = &result->study;
    AUTO(Evaluation) tried = {0};

    oracle_adopt(&study->oracle, item, name, &tried);
    if (!subject_try(&study->subject, RUN_ORDINARY, &tried, err))
        return false;
    *verdict = evaluation_verdict(&tried);
    evidence_note(&result->stress.evidence, &study->oracle, &tried, true);
    evidence_settle(&result->stress.evidence);
    witnesses_add(&study->witnesses, &tried, name,
                  name && !case_is_public(&study->roles->problem->groups, name));
    witnesses_trim(&study->witnesses, MOST_WITNESSES);
    return true;
}

static bool run_samples(Debugging *result, const Samples *samples, Error *err)
{
    SampleRecord *record = &result->stress.evidence.samples;
    AUTO(Evaluation) sample = {0};
    Verdict verdict = VERDICT_AC;

    for (size_t i = 0; samples && i < samples->count && verdict != VERDICT_TLE; i++) {
        if (!samples->source.make(samples->source.context, (int64_t)i, &sample, err) ||
            !add_case(result, &sample.item, sample.maker, &verdict, err))
            return false;
        *(sample.item.lacks_answer ? &record->unanswered : &record->passed) +=
            !verdict_fails(verdict);
    }
    return true;
}

/* Once one has failed, the rest are only further witnesses, and get a share of the time. */
static bool run_stored(Debugging *result, Error *err)
{
    Study *study = &result->study;
    Budget for_witnesses = budget_share(study->budget, SEARCH_SHARE / 2);
    AUTO(Case) item = {0};
    Verdict verdict;

    for (int time_outs = 0;
         study->cases && result->stored < study->cases->cases.count && time_outs < MOST_TIME_OUTS &&
         !budget_is_spent(witnesses_failures(&study->witnesses)
                              ? for_witnesses
                              : budget_for_wrapping_up(study->budget));
         result->stored++) {
        const StoredCase *stored = &study->cases->cases.items[result->stored];
        if (!case_load(study->roles, study->cases, stored, &item, err) ||
            !add_case(result, &item, stored->name, &verdict, err))
            return false;
        result->stress.evidence.samples.passed += !verdict_fails(verdict);
        time_outs += verdict == VERDICT_TLE;
    }
    return true;
}

static bool search(Debugging *result, Error *err)
{
    Study *study = &result->study;
    Stress *stress = &result->stress;
    int64_t before = stress->evidence.tally.tried;
    Budget budget = study->budget;

    /* A run that is under way may be the failure, so it is not cut off early. */
    budget.end = budget_share(budget, SEARCH_SHARE).end;
    if (!stress_search(stress, &(StressOptions){study->seed, 0, budget, false}, err) ||
        !stress_require_reference(stress, err))
        return false;
    result->searched = stress->evidence.tally.tried - before;
    if (stress_is_undefined(stress) && oracle_knows_validity(&study->oracle) &&
        !stress_shrink(stress, budget_share(budget_for_wrapping_up(study->budget), SEARCH_SHARE),
                       false, err))
        return false;
    if (stress->found && !stress_is_undefined(stress))
        witnesses_add(&study->witnesses, &stress->failure, NULL, false);
    return true;
}

static bool sanitize_known(Debugging *result, const Case *known, Error *err)
{
    Study *study = &result->study;
    Stress *stress = &result->stress;
    AUTO(Instrumented) sanitized = instrumented_of(study->roles, study->source, BUILD_SANITIZED,
                                                   study->roles->problem->limits);

    if (!undefined_is_findable(&study->oracle, study->source->language))
        return true;
    if (known)
        oracle_adopt(&study->oracle, known, NULL, &stress->failure);
    bool ran = (!known || undefined_look(&sanitized, &stress->failure, &stress->evidence, err)) &&
               (!study->cases ||
                undefined_look_at_cases(&study->oracle, &sanitized, study->cases, study->budget,
                                        &stress->failure, &stress->evidence, err));
    stress->found = stress->failure.objection.line;
    stress->evidence.wanted_sanitized =
        MAX(stress->evidence.wanted_sanitized, (int64_t)result->stored);
    return ran;
}

bool gather_failure(Debugging *result, const DebugOptions *options, Error *err)
{
    Study *study = &result->study;
    const Case *known = options->failure;
    Verdict verdict;

    if ((known && !add_case(result, known, NULL, &verdict, err)) ||
        !run_samples(result, options->first, err) || !run_stored(result, err))
        return false;
    if (!witnesses_failures(&study->witnesses) && !known && study_generates(study) &&
        !search(result, err))
        return false;
    return witnesses_failures(&study->witnesses) || result->stress.found ||
           sanitize_known(result, known, err);
}

typedef struct {
    Study *study;
    const Evaluation *centre;
    bool is_secret;
} Neighbourhood;

static bool make_neighbour(void *context, int64_t index, Evaluation *made, Error *err)
{
    const Neighbourhood *around = context;
    KitRandom random;

    kit_seed(&random, (uint64_t)around->study->seed, (uint64_t)index);
    evaluation_derive(made, around->centre, blob_view(&around->centre->item.input));
    made->maker = "an edit of the failing input";
    if (!editor_vary(&around->study->oracle, &made->item.input, &random, NULL, err))
        return false;
    FOR_EACH (witness, &around->study->witnesses)
        if (str_equal(blob_view(&witness->item.input), blob_view(&made->item.input)))
            made->standing = INPUT_REPEATED;
    return true;
}

/* One time-out ends it, since the next would cost as much. */
static bool keep_neighbour(void *context, Evaluation *neighbour, Score *stops, Error *err)
{
    const Neighbourhood *around = context;

    if (!oracle_confirm(&around->study->oracle, neighbour, err) ||
        !subject_try(&around->study->subject, RUN_ORDINARY, neighbour, err))
        return false;
    witnesses_add(&around->study->witnesses, neighbour, NULL, around->is_secret);
    *stops = evaluation_verdict(neighbour) == VERDICT_TLE;
    return true;
}

/* Inputs that differ little from a failing one, on both sides of the failure, tell lines apart
 * best. */
static bool shrink_and_surround(Study *study, Error *err)
{
    const Witness *first = study->witnesses.items;
    Budget budget = budget_for_wrapping_up(study->budget);
    AUTO(Evaluation) shrunk = {0};
    Neighbourhood around = {study, &shrunk, first->is_secret};
    AUTO(Search) neighbours = {&study->oracle, .count = NEIGHBOURS,
                               .stop = {keep_neighbour, .context = &around}, .is_local = true};

    /* An invalid input would make a right program look wrong. */
    if (!case_is_stream(&first->item) || !oracle_knows_validity(&study->oracle) ||
        (!study->oracle.has_answers && !first->item.lacks_answer))
        return true;
    oracle_adopt(&study->oracle, &first->item, NULL, &shrunk);
    shrunk.run.outcome = first->outcome;
    /* Runs that are near their limit need more than a share. */
    int64_t time = MAX((int64_t)(SHRINK_SHARE * (double)budget_left(budget)),
                       OVERTIME / 2 + 3 * first->outcome.wall);
    if (!shrink_failure(&study->oracle, &study->subject,
                        budget_part(budget_share(budget, SEARCH_SHARE), time), false, &shrunk, NULL,
                        err))
        return false;
    if (!str_equal(blob_view(&shrunk.item.input), blob_view(&first->item.input)))
        witnesses_add(&study->witnesses, &shrunk, NULL, around.is_secret);
    neighbours.budget = budget_share(study->budget, 2 * SHRINK_SHARE);
    PUSH(&neighbours.lanes, (Lane){{make_neighbour, &around}, .share = 1});
    return !oracle_edits(&study->oracle) || search_run(&neighbours, err);
}

bool gather_witnesses(Study *study, Error *err)
{
    bool is_shrunk = shrink_and_surround(study, err);

    witnesses_trim(&study->witnesses, MOST_WITNESSES);
    return is_shrunk;
}
