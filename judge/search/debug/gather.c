#include "search/debug/gather.h"

#include "run/problem/load_case.h"
#include "search/debug/proof.h"
#include "search/debug/supply.h"
#include "search/engine/undefined.h"

/* Each edit that may be a fix meets all the witnesses. They are chosen from several times as many.
 */
enum { MOST_FAILING = 25, MOST_PASSING = 50, MOST_STORED = 40, MOST_APPLICANTS = 300 };
enum { MOST_TIME_OUTS = 2, LARGEST_FRESH = 4 * KIB, SURVEY_REACH = 30, MOST_MADE = 2500 };
/* The survey takes longer while it has fewer than the fewest. */
#define SURVEY_TIME (700 * MILLISECOND)
#define LONGEST_SURVEY (2 * SECOND)
enum { FEWEST_APPLICANTS = 12 };
/* Where the failure itself is large, large inputs are taken until so many fail. */
enum { FAILURES_WORTH_LARGE = 4 };
/* Each that refutes an edit costs a proof. */
enum { MOST_HELD_BACK = 4 };
/* Of the time that is left. Until there is a failure there is nothing else to spend it on. */
#define SEARCH_SHARE 0.8
#define STORED_SHARE 0.25
#define MOST_SHRINK_SHARE 0.5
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
    witnesses_add(&study->witnesses, witness_of(&tried, name, study_hides(study, name)));
    witnesses_trim(&study->witnesses, MOST_STORED);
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
    Budget for_witnesses = budget_share(study->budget, STORED_SHARE);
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
    if (!stress_search(stress, &(StressOptions){study->seed, .budget = budget}, err) ||
        !stress_require_reference(stress, err))
        return false;
    result->searched = stress->evidence.tally.tried - before;
    if (stress_is_undefined(stress) && oracle_knows_validity(&study->oracle) &&
        !stress_shrink(stress,
                       budget_share(budget_for_wrapping_up(study->budget), MOST_SHRINK_SHARE),
                       false, err))
        return false;
    if (stress->found && !stress_is_undefined(stress))
        witnesses_add(&study->witnesses,
                      witness_of(&stress->failure, NULL, study_hides(study, NULL)));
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

    study->voted = options->voted;
    if ((known && !add_case(result, known, NULL, &verdict, err)) ||
        !run_samples(result, options->first, err) || !run_stored(result, err))
        return false;
    if (!witnesses_failures(&study->witnesses) && !known && study_generates(study) &&
        !search(result, err))
        return false;
    return witnesses_failures(&study->witnesses) || result->stress.found ||
           sanitize_known(result, known, err);
}

static bool shrink_first(Study *study, Error *err)
{
    const Witness *first = study->witnesses.items;
    Budget budget = budget_for_wrapping_up(study->budget);
    AUTO(Evaluation) shrunk = {0};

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
                        budget_part(budget_share(budget, MOST_SHRINK_SHARE), time), false, &shrunk,
                        NULL, err))
        return false;
    if (!str_equal(blob_view(&shrunk.item.input), blob_view(&first->item.input)))
        witnesses_add(&study->witnesses, witness_of(&shrunk, NULL, first->is_secret));
    return true;
}

/* A look at how the program does on fresh inputs. */
typedef struct {
    Study *study;
    Supply supply;
    Subject brief;
    Search search;
    int64_t started;
    Witnesses found;
    size_t counts[2]; /* Of those that it passes, and those that it fails. */
} Survey;

/* A brief run's time-out says little. It is kept only if that is how the program is known to fail.
 */
static bool keep_applicant(void *context, Evaluation *input, Score *stops, Error *err)
{
    Survey *survey = context;
    const Witness *first = survey->study->witnesses.items;
    bool is_usable;

    bool is_large = input->item.input.size > LARGEST_FRESH;
    if (is_large && (input->item.input.size > 2 * first->item.input.size ||
                     survey->counts[true] >= FAILURES_WORTH_LARGE))
        return true;
    if (!supply_answer(&survey->supply, input, &is_usable, err))
        return false;
    if (!is_usable || (input->item.lacks_answer && !first->item.lacks_answer))
        return true;
    if (!subject_try(&survey->brief, RUN_QUICK, input, err))
        return false;
    bool fails = verdict_fails(evaluation_verdict(input)),
         is_time_out = evaluation_verdict(input) == VERDICT_TLE;
    if (fails && !is_time_out)
        supply_centre_on(&survey->supply, &input->item);
    if (survey->counts[fails] < MOST_APPLICANTS && (fails || !is_large) &&
        (!is_time_out || first->outcome.verdict == VERDICT_TLE)) {
        Witness witness = witness_of(input, NULL, study_hides(survey->study, NULL));
        witness.is_doubtful = survey->supply.is_doubtful || is_time_out;
        witnesses_add(&survey->found, witness);
        survey->counts[fails]++;
    }
    *stops = survey->counts[true] >= 4 * MOST_FAILING && survey->counts[false] >= 4 * MOST_PASSING;
    return true;
}

static void end_survey_in_time(void *context)
{
    Survey *survey = context;
    Search *search = &survey->search;

    if (search_inputs_made(search) >= MOST_MADE ||
        (search->budget.now() - survey->started >= SURVEY_TIME &&
         survey->found.count >= FEWEST_APPLICANTS))
        search_end_lanes(search);
}

/* Inputs that differ little from a failing one, on both sides of the failure, tell lines apart
 * best, and unrelated ones tell a fix from luck. Half are left for a proof, since there may be few.
 * They join behind the first, which an ordinary run has confirmed. */
static bool add_fresh(Study *study, bool *has_answers, Error *err)
{
    Budget budget = budget_part(budget_share(study->budget, 2 * SHRINK_SHARE), LONGEST_SURVEY);
    Survey survey = {study, .brief = study_brief_subject(study), .started = budget.now()};
    Search *search = &survey.search;
    bool ran = supply_open_for(&survey.supply, study, study->source, study->seed, err);

    budget.cutoff = MIN(budget.cutoff, budget.end + SURVEY_TIME);
    *search = (Search){&survey.supply.oracle,
                       budget,
                       .stop = {keep_applicant, .context = &survey},
                       .is_local = true,
                       .steer = end_survey_in_time,
                       .steering = &survey};
    *has_answers = survey.supply.has_answers;
    if (ran && (*has_answers || study->witnesses.items[0].item.lacks_answer))
        supply_join(&survey.supply, search, SURVEY_REACH);
    ran = ran && (!search->lanes.count || search_run(search, err));
    witnesses_choose(&survey.found, MIN(MOST_FAILING, (survey.counts[true] + 1) / 2),
                     MIN(MOST_PASSING, (survey.counts[false] + 1) / 2));
    FOR_EACH (witness, &survey.found)
        PUSH(&study->witnesses, *witness);
    free(survey.found.items);
    search_free(search);
    subject_close(&survey.brief);
    supply_close(&survey.supply);
    return ran;
}

static bool has_same_answer(const Witness *a, const Witness *b)
{
    return str_equal(str_trim(blob_view(&a->item.answer)), str_trim(blob_view(&b->item.answer)));
}

/* Where nothing answers a fresh input, only failing cases with different answers can prove a fix.
 * About half are left out for that, unless they would be too few. */
static void hold_back(Witnesses *witnesses)
{
    size_t failures = witnesses_failures(witnesses), held[MOST_HELD_BACK], count = 0;
    size_t most = MIN(MAX(failures / 2, FEWEST_HELD_BACK_ANSWERS), MOST_HELD_BACK);

    for (size_t i = failures - 1; i > 0 && count < most; i--) {
        bool is_unlike = witnesses->items[i].name != NULL;
        for (size_t k = 0; k < count; k++)
            is_unlike &= !has_same_answer(&witnesses->items[held[k]], &witnesses->items[i]);
        if (is_unlike)
            held[count++] = i;
    }
    for (size_t k = 0; count >= FEWEST_HELD_BACK_ANSWERS && k < count; k++)
        witnesses_remove(witnesses, held[k]);
}

bool gather_witnesses(Study *study, Error *err)
{
    bool has_answers = false;
    bool ran = shrink_first(study, err) && add_fresh(study, &has_answers, err);

    witnesses_choose(&study->witnesses, MOST_FAILING, MOST_PASSING);
    if (!has_answers)
        hold_back(&study->witnesses);
    return ran;
}
