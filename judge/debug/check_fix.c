#include "debug/check_fix.h"

#include "base/clock.h"
#include "debug/variant.h"
#include "problem/load_case.h"
#include "results/score.h"
#include "search/shrink.h"
#include "stress/stress.h"

enum { FRESH_INPUTS = 3000 };
#define FRESH_TIME (1500 * MILLISECOND)

/* With what the original does on it. */
static bool add_witness(Study *study, Attempt *attempt, const char *name, Error *err)
{
    AUTO(Tester) tester = {0};

    tester_init(&tester, study->roles, study->program, study->roles->problem->limits);
    if (!tester_confirm(&tester, attempt, err))
        return false;
    evidence_add(&study->evidence, attempt, name,
                 name && !case_is_public(&study->roles->problem->groups, name));
    return true;
}

static bool is_witness(const Study *study, const char *name)
{
    FOR_EACH (witness, &study->evidence)
        if (str_is(str(witness->name), name))
            return true;
    return false;
}

static bool pass_known(Study *study, Tester *tester, Fix *fix, bool *holds, Error *err)
{
    AUTO(Attempt) attempt = {0};
    Outcome outcome = {.verdict = VERDICT_AC};

    FOR_EACH (witness, &study->evidence) {
        if (!trial_run(&tester->ordinary, &witness->item, &outcome, err))
            return false;
        if (!(*holds = outcome.verdict == VERDICT_AC))
            return true;
        fix->fresh += !witness->name;
    }
    fix->stored = study->cases ? study->cases->cases.count : 0;
    for (size_t i = 0; i < fix->stored; i++) {
        const StoredCase *stored = &study->cases->cases.items[i];
        if (is_witness(study, stored->name))
            continue;
        if (!case_load(study->roles, study->cases, stored, &attempt.item, err) ||
            !tester_confirm(tester, &attempt, err))
            return false;
        if (!(*holds = attempt.outcome.verdict == VERDICT_AC))
            return add_witness(study, &attempt, stored->name, err);
    }
    return true;
}

static bool pass_fresh(Study *study, Tester *tester, const Program *program, Fix *fix, bool *holds,
                       Error *err)
{
    const StressOptions options = {study->seed + 1, FRESH_INPUTS, FRESH_TIME, true};
    AUTO(StressResult) result = {0};
    ShrinkEffort effort = {0};

    if (!stress_search(study->roles, program, study->source, &options, &result, err))
        return false;
    fix->fresh += (size_t)(result.tally.inputs - (problem_has(study->roles->problem, ROLE_REFERENCE)
                                                      ? result.tally.uncompared
                                                      : 0));
    *holds = !result.found;
    return *holds || ((result.failure.outcome.verdict == VERDICT_TLE ||
                       shrink_failure(tester, &result.failure,
                                      (ShrinkOptions){.budget = FRESH_TIME / 5}, &effort, err)) &&
                      add_witness(study, &result.failure, NULL, err));
}

bool fix_check(Study *study, Fix *fix, bool *holds, Error *err)
{
    AUTO(Variant) variant = {0};
    AUTO(Tester) tester = {0};

    *holds = false;
    fix->stored = fix->fresh = 0;
    if (!variant_build(&variant, study->roles->host, study->source, fix->file, buf_view(&fix->text),
                       &(Strings){0}, err))
        return false;
    if (!variant.program.folder)
        return true;
    tester_init(&tester, study->roles, &variant.program, study->roles->problem->limits);
    return pass_known(study, &tester, fix, holds, err) &&
           (!*holds || !study_generates(study) ||
            pass_fresh(study, &tester, &variant.program, fix, holds, err));
}
