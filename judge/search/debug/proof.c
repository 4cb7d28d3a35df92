#include "search/debug/proof.h"

#include "base/clock.h"
#include "grade/results/score.h"
#include "run/problem/load_case.h"
#include "search/stress/stress.h"
#include "search/switchboard/variant.h"

enum { FRESH_INPUTS = 3000, FEWEST_FRESH_INPUTS = 400 };
#define FRESH_TIME (1500 * MILLISECOND)

/* With what the original does on it. */
static bool add_witness(Study *study, Evaluation *failed, const char *name, Error *err)
{
    if (!subject_try(&study->subject, RUN_ORDINARY, failed, err))
        return false;
    witnesses_add(&study->witnesses, failed, name,
                  name && !case_is_public(&study->roles->problem->groups, name));
    return true;
}

static bool is_witness(const Study *study, const char *name)
{
    FOR_EACH (witness, &study->witnesses)
        if (str_is(str(witness->name), name))
            return true;
    return false;
}

static bool pass_known(Study *study, Subject *mended, Fix *fix, bool *passes, Error *err)
{
    AUTO(Case) item = {0};
    AUTO(Evaluation) tried = {0};
    Outcome outcome;

    FOR_EACH (witness, &study->witnesses) {
        if (!subject_outcome(mended, RUN_ORDINARY, &witness->item, &outcome, err))
            return false;
        if (outcome.verdict != VERDICT_AC)
            return true;
        fix->fresh += !witness->name;
    }
    fix->stored = study->cases ? study->cases->cases.count : 0;
    for (size_t i = 0; i < fix->stored; i++) {
        const StoredCase *stored = &study->cases->cases.items[i];
        if (is_witness(study, stored->name))
            continue;
        if (!case_load(study->roles, study->cases, stored, &item, err) ||
            !subject_outcome(mended, RUN_ORDINARY, &item, &outcome, err))
            return false;
        if (outcome.verdict != VERDICT_AC) {
            oracle_adopt(&study->oracle, &item, stored->name, &tried);
            return add_witness(study, &tried, stored->name, err);
        }
    }
    *passes = true;
    return true;
}

/* A search that the time has cut short vouches for nothing. */
static bool pass_fresh(Study *study, Subject *mended, Fix *fix, bool *passes, Error *err)
{
    Budget budget = budget_for_wrapping_up(study->budget);
    const StressOptions options = {study->seed + 1, FRESH_INPUTS, budget_part(budget, FRESH_TIME),
                                   true};
    bool has_its_time = budget_left(budget) >= FRESH_TIME;
    AUTO(Stress) fresh = {&study->oracle, mended, .source = study->source};

    if (!stress_search(&fresh, &options, err) || !stress_require_reference(&fresh, err))
        return false;
    int64_t judged =
        study->oracle.has_answers ? fresh.evidence.compared : fresh.evidence.different_inputs;
    fix->fresh += (size_t)judged;
    *passes = !fresh.found && judged && !fresh.evidence.was_cut_off &&
              !fresh.evidence.unconfirmed.length &&
              (has_its_time || fresh.evidence.tally.tried >= FEWEST_FRESH_INPUTS);
    if (!fresh.found)
        return true;
    if (oracle_knows_validity(&study->oracle) &&
        evaluation_verdict(&fresh.failure) != VERDICT_TLE &&
        !stress_shrink(&fresh, budget_part(budget, FRESH_TIME / 5), false, err))
        return false;
    return add_witness(study, &fresh.failure, NULL, err);
}

bool fix_prove(Study *study, Fix *fix, Error *err)
{
    AUTO(Variant) variant = {0};
    bool passes_known = false, passes_fresh = false;

    fix->standing = FIX_NONE;
    fix->stored = fix->fresh = 0;
    if (!variant_build(&variant, study->roles->host, &fix->source, &(Strings){0}, err))
        return false;
    if (!variant.program.folder)
        return true;
    AUTO(Subject) mended =
        subject_of(study->roles, &variant.program, study->roles->problem->limits);
    if (!pass_known(study, &mended, fix, &passes_known, err) ||
        (passes_known && study_generates(study) &&
         !pass_fresh(study, &mended, fix, &passes_fresh, err)))
        return false;
    if (passes_fresh || (passes_known && !study_generates(study)))
        fix->standing = passes_fresh ? FIX_PROVED : FIX_GUESSED;
    return true;
}
