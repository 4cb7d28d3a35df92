#include "search/debug/check_fresh.h"

#include "search/debug/check_known.h"
#include "search/engine/shrink.h"

/* The small inputs take the usual time; a long one while they have shown too little; and up to the
 * longest while they are too few for any proof. */
#define USUAL_TIME (700 * MILLISECOND)
#define LONG_TIME (1800 * MILLISECOND)
#define LONGEST_TIME (5 * SECOND)
enum { USUAL_INPUTS = 4000, ENOUGH_INPUTS = 300, ENOUGH_TELLING = 10, MOST_MADE = 12000 };
enum { SMALL_REACH = 300 };
/* The original is left alone once its time-outs have taken so long. */
#define TIME_FOR_TIME_OUTS (300 * MILLISECOND)
/* The same for those at the limits. The first shapes are random values and the largest ones. */
#define USUAL_LIMITS_TIME (500 * MILLISECOND)
#define LONGEST_LIMITS_TIME (3 * SECOND)
enum { MOST_AT_LIMITS = 100, ENOUGH_AT_LIMITS = 3 };
#define SHRINKING_TIME (600 * MILLISECOND)

typedef struct {
    Hearing *hearing;
    Subject *mended, original;
    Search search;
    bool is_at_limits, has_restarted_lanes;
    int64_t started;
    size_t passed; /* With those that have no answer. */
    uint64_t first_answer;
    int64_t time_in_time_outs; /* The original's. */
} Examination;

static bool fails_by_time(const Study *study)
{
    return study->witnesses.items[0].outcome.verdict == VERDICT_TLE;
}

static bool spares_original(const Examination *exam)
{
    return exam->time_in_time_outs >= TIME_FOR_TIME_OUTS;
}

/* The original's failures count for the proof, and lead the search on. */
static bool weigh_passed(Examination *exam, Evaluation *input, Error *err)
{
    Hearing *hearing = exam->hearing;
    Testimony *found = &hearing->found;
    uint64_t answer = text_hash(str_trim(blob_head(&input->item.answer)));
    int64_t mended_time = input->run.outcome.cpu;

    exam->passed++;
    found->at_limits += exam->is_at_limits;
    *(input->item.lacks_answer ? &found->unanswered_at_limits : &found->answered_at_limits) +=
        exam->is_at_limits;
    if (input->item.lacks_answer && !fails_by_time(hearing->study))
        return true;
    exam->first_answer = found->fresh ? exam->first_answer : answer;
    found->has_unlike_answers |= answer != exam->first_answer;
    found->fresh += !input->item.lacks_answer;
    if (spares_original(exam) || 2 * mended_time > exam->original.limits.time ||
        (exam->is_at_limits && found->telling))
        return true;
    if (!subject_try(&exam->original, RUN_QUICK, input, err))
        return false;
    Verdict verdict = evaluation_verdict(input);
    exam->time_in_time_outs += verdict == VERDICT_TLE ? input->run.outcome.wall : 0;
    found->telling +=
        verdict == VERDICT_TLE ? fails_by_time(hearing->study) : verdict != VERDICT_AC;
    if (verdict_fails(verdict) && verdict != VERDICT_TLE && !exam->is_at_limits)
        supply_centre_on(hearing->supply, &input->item);
    return true;
}

/* A time-out is too costly to confirm. Where nothing says that an input is valid, a crash counts
 * only if the original has none. */
static bool fails_fresh(void *context, Evaluation *input, Score *fails, Error *err)
{
    Examination *exam = context;
    Supply *supply = exam->hearing->supply;
    bool is_usable;
    Outcome original = {VERDICT_AC, .score = 1};

    if (!supply_answer(supply, input, &is_usable, err))
        return false;
    /* One that is not new has been passed before. */
    exam->hearing->found.at_limits +=
        exam->is_at_limits && evaluation_is_valid(input) && !is_usable;
    if (!is_usable)
        return true;
    bool is_baseless = supply->is_doubtful && input->item.lacks_answer;
    if (is_baseless && !subject_outcome(&exam->original, RUN_QUICK, &input->item, &original, err))
        return false;
    if (original.verdict != VERDICT_AC)
        return true;
    if (!subject_try(exam->mended, RUN_QUICK, input, err))
        return false;
    Verdict verdict = evaluation_verdict(input);
    if (verdict != VERDICT_AC && verdict != VERDICT_TLE &&
        (!oracle_confirm(&supply->oracle, input, err) ||
         !subject_try(exam->mended, RUN_ORDINARY, input, err)))
        return false;
    *fails = verdict_fails(evaluation_verdict(input));
    return *fails > 0 || weigh_passed(exam, input, err);
}

static void end_when_enough(void *context)
{
    Examination *exam = context;
    Testimony *found = &exam->hearing->found;
    int64_t made = search_inputs_made(&exam->search);
    int64_t time = exam->search.budget.now() - exam->started;
    bool is_late = time >= (exam->is_at_limits ? USUAL_LIMITS_TIME : USUAL_TIME), is_enough;

    /* The lanes share the time, and the one near the failures must not pay for the time-outs. */
    if (spares_original(exam) && !exam->has_restarted_lanes)
        FOR_EACH (lane, &exam->search.lanes)
            lane->spent = 0;
    exam->has_restarted_lanes = spares_original(exam);
    if (exam->is_at_limits) {
        is_enough = made >= MOST_AT_LIMITS || (is_late && made >= ENOUGH_AT_LIMITS);
    } else if (!exam->hearing->supply->has_answers) {
        is_enough = made >= ENOUGH_INPUTS || (is_late && made);
    } else {
        found->was_thorough = made >= MOST_MADE;
        is_enough = found->was_thorough ||
                    (time >= LONG_TIME && found->fresh >= 2 * FEWEST_FRESH) ||
                    ((found->telling >= ENOUGH_TELLING || spares_original(exam)) &&
                     exam->passed >= (is_late ? ENOUGH_INPUTS : USUAL_INPUTS));
    }
    if (is_enough)
        search_end_lanes(&exam->search);
}

/* An edit may be right although the program has a second fault, which shows only at the limits. The
 * original then fails there in the very same way. */
static bool judge_failure(Examination *exam, Evaluation *failure, Error *err)
{
    Hearing *hearing = exam->hearing;
    Study *study = hearing->study;
    Supply *supply = hearing->supply;
    Verdict verdict = evaluation_verdict(failure);
    bool is_over_limit = VERDICT_BIT(verdict) & LIMIT_VERDICTS;
    Outcome original = {0};

    if (exam->is_at_limits &&
        !(is_over_limit && verdict == study->witnesses.items[0].outcome.verdict) &&
        !subject_outcome(&study->subject, RUN_QUICK, &failure->item, &original, err))
        return false;
    bool is_second_fault = outcomes_alike(&original, &failure->run.outcome);
    if (is_second_fault && is_over_limit) {
        testimony_doubt(&hearing->found, false,
                        verdict == VERDICT_TLE
                            ? "it is too slow on an input at the limits, as the original is"
                            : "it breaks a limit on a large input, as the original does");
        return true;
    }
    if (is_second_fault)
        testimony_doubt(&hearing->found, true,
                        "it still fails an input at the limits, as the original does");
    else if (supply->is_doubtful)
        testimony_doubt(&hearing->found, true, verdict == VERDICT_WA ? DISAGREES : CRASHES);
    else
        hearing->found.is_refuted = true;
    if (supply->is_doubtful && failure->item.lacks_answer)
        return true;
    evaluation_swap(&hearing->counterexample, failure);
    return verdict == VERDICT_TLE || supply->voted || !oracle_knows_validity(&supply->oracle) ||
           shrink_failure(&supply->oracle, exam->mended,
                          budget_part(hearing->budget, SHRINKING_TIME), false,
                          &hearing->counterexample, NULL, err);
}

static bool examine(Hearing *hearing, Subject *mended, bool is_at_limits, Error *err)
{
    Budget budget = budget_part(hearing->budget, is_at_limits ? LONGEST_LIMITS_TIME : LONGEST_TIME);
    Examination exam = {hearing, mended, study_brief_subject(hearing->study),
                        .is_at_limits = is_at_limits, .started = budget.now()};
    Search *search = &exam.search;

    *search = (Search){&hearing->supply->oracle,
                       budget,
                       .stop = {fails_fresh, .context = &exam},
                       .is_local = true,
                       .steer = end_when_enough,
                       .steering = &exam};
    if (is_at_limits)
        supply_join_limits(hearing->supply, search);
    else
        supply_join(hearing->supply, search, SMALL_REACH);
    bool ran = !search->lanes.count || search_run(search, err);
    ran = ran && (!search->has_finding || judge_failure(&exam, &search->finding, err));
    if (search->lanes.count && !search->has_finding && !search->lanes.items[0].has_ended &&
        budget_is_spent(hearing->budget) && hearing->supply->has_answers)
        testimony_doubt(&hearing->found, false, OUT_OF_TIME);
    subject_close(&exam.original);
    search_free(search);
    return ran;
}

bool check_small(Hearing *hearing, Subject *mended, Error *err)
{
    return examine(hearing, mended, false, err);
}

bool check_limits(Hearing *hearing, Subject *mended, Error *err)
{
    return examine(hearing, mended, true, err);
}
