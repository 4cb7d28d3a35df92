/* The stored cases show which wrong solutions, submissions and mutants pass, and how far each
 * feature goes. Those are what the search then aims at. */
#include "search/mutation/harden.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "generate/stale.h"
#include "grade/grading/matrix.h"
#include "run/problem/load_case.h"
#include "search/engine/editor.h"
#include "search/engine/filed.h"
#include "search/engine/grounds.h"
#include "search/engine/store.h"
#include "search/mutation/harden_choose.h"
#include "search/mutation/harden_search.h"
#include "search/mutation/mutate.h"
#include "search/mutation/survivors.h"
#include "verify/audit.h"
#include "verify/left_out.h"

#include <stdio.h>

/* Of the time that is left, for finding the mutants that survive; and beside a class. */
#define MUTATING_SHARE 0.5
#define MUTATING_SHARE_BESIDE_CLASS 0.15

/* Without --time, no mutant is begun after this. */
#define MUTATING_TIME (120 * SECOND)

static bool add_solutions(HardenRun *run, Error *err)
{
    Hardening *hardening = &run->hardening;
    Roles *roles = hardening->roles;
    bool is_scored = problem_is_scored(roles->problem);
    AUTO(Submissions) found = {0};

    if (!filed_find(&found, roles, FILED_AS_WRONG, err) ||
        !matrix_run(&(Matrix){roles, &run->cases,
                              is_scored ? SKIP_AFTER_THREE_TIMEOUTS : SKIP_AFTER_FAILURE,
                              .scheme = is_scored ? &hardening->stakes.scheme : NULL},
                    &found, &run->wrong, err))
        return false;
    FOR_EACH (solution, &run->wrong)
        if (solution->result.fault)
            host_warn(roles->host, "%s is left out: %s", solution->submission.path,
                      solution->result.fault);
        else if (solution->program.folder &&
                 !hardening_add_suspect(hardening, SUSPECT_SOLUTION, solution, err))
            return false;
    return true;
}

static bool add_survivors(HardenRun *run, Error *err)
{
    Hardening *hardening = &run->hardening;
    Roles *roles = hardening->roles;
    const HardenOptions *options = hardening->options;
    AUTO(Text) path = options->solution ? text_copy(options->solution) : NULL;
    Budget budget = budget_share(hardening->budget,
                                 options->against ? MUTATING_SHARE_BESIDE_CLASS : MUTATING_SHARE);
    bool is_unparsed = false;

    budget = budget_is_endless(budget) ? budget_part(budget, MUTATING_TIME) : budget;
    if (!path && !mutate_default_path(roles, &path, err))
        return false;
    if (!path) {
        if (!options->against)
            host_warn(
                roles->host,
                "%s has no accepted solution in C, C++ or Python, so there are no mutants to catch",
                roles->problem->name);
        return true;
    }
    int64_t enforced = budget_enforce(budget);
    bool is_admitted = mutate_admit(roles, &run->cases, path, &run->original, err);
    if (!budget_lift(enforced) && (!is_admitted || !survivors_add(hardening, run->original.items,
                                                                  budget, &is_unparsed, err))) {
        if (is_unparsed)
            host_warn(roles->host, "going on without mutants: %s", err->message);
        return is_unparsed;
    }
    if (hardening->mutating.original)
        hardening->original = jury_include(&hardening->jury, path, &run->original.items->program);
    else
        host_warn(roles->host, "there was no time for the mutants of %s; give a longer --time",
                  path);
    return true;
}

static bool raise_peak(Hardening *hardening, const Feature *feature, const StoredCase *item,
                       Error *err)
{
    const Strings *named = &hardening->roles->problem->maximize;
    AUTO(Case) loaded = {0};
    size_t at = 0;

    /* One with only a lower limit says how near an input comes to that. */
    if (named->count ? !strings_contain(named, feature->name)
                     : feature->low > INT64_MIN && feature->high == INT64_MAX)
        return true;
    while (at < hardening->peaks.count &&
           strcmp(hardening->peaks.items[at].name, feature->name) != 0)
        at++;
    if (at == hardening->peaks.count)
        PUSH(&hardening->peaks, (Peak){.stored = INT64_MIN});
    Peak *peak = &hardening->peaks.items[at];
    if (feature->value <= peak->stored)
        return true;
    snprintf(peak->name, sizeof peak->name, "%s", feature->name);
    peak->stored = peak->best = feature->value;
    peak->limit = feature->high;
    if (!case_load(hardening->roles, hardening->cases, item, &loaded, err))
        return false;
    blob_swap(&peak->input.item.input, &loaded.input);
    return true;
}

static bool add_peaks(Hardening *hardening, Error *err)
{
    AUTO(Arena) arena = {0};
    CaseAudit *audits;

    if (!audit_cases(hardening->roles, hardening->cases, false, &arena, &audits, err))
        return false;
    for (size_t i = 0; i < hardening->cases->cases.count; i++) {
        Feature feature;
        if (audits[i].flaw)
            return error_set(err, ERROR_FINDING, "%s", audits[i].flaw);
        for (Str rest = str(audits[i].features); feature_next(&rest, &feature);)
            if (!raise_peak(hardening, &feature, &hardening->cases->cases.items[i], err))
                return false;
    }
    FOR_EACH (name, &hardening->roles->problem->maximize) {
        bool known = false;
        FOR_EACH (peak, &hardening->peaks)
            known |= !strcmp(peak->name, *name);
        if (!known)
            return error_usage(
                err, "`maximize` names the feature \"%s\", which the validator does not print",
                *name);
    }
    return true;
}

static bool store(HardenRun *run, Error *err)
{
    Hardening *hardening = &run->hardening;
    size_t count = hardening->new_cases.count;
    AUTO(Arena) arena = {0};
    Addition *additions = arena_allocate(&arena, count, sizeof(Addition));

    for (size_t i = 0; i < count; i++) {
        NewCase *new_case = &hardening->new_cases.items[i];
        additions[i] =
            (Addition){&new_case->find->certificate,
                       arena_keep(&arena, strings_join(&new_case->reasons, "; ")), NULL, false};
    }
    cases_close(&run->cases); /* Its lock would keep us out. */
    bool stored = store_cases(hardening->roles, ORIGIN_HARDEN, additions, count, err);
    for (size_t i = 0; i < count && additions[i].name; i++) {
        free(hardening->new_cases.items[i].name);
        hardening->new_cases.items[i].name = additions[i].name;
    }
    return stored;
}

static bool require_possible(Roles *roles, Error *err)
{
    const Problem *problem = roles->problem;

    if (!roles_require_streams(roles, true, err))
        return false;
    if (!problem_generates(problem) && !problem_edits(problem) && !problem_validates(problem))
        return error_usage(err,
                           "harden needs an `input`, a generator or a validator, and %s has none",
                           problem->name);
    if (!problem_generates(problem) && !problem_validates(problem))
        return error_usage(
            err,
            "%s has only an editor to make inputs, and no validator to say which of them are valid",
            problem->name);
    return jury_require_possible(roles, err);
}

static bool warn_of_left_out(const Roles *roles, Error *err)
{
    AUTO(Strings) paths = {0};

    if (!left_out_find(roles, &paths, err))
        return false;
    FOR_EACH (path, &paths)
        host_warn(roles->host, "%s takes no part: " LEFT_OUT_CAUSE, *path);
    return true;
}

static bool prepare(HardenRun *run, Error *err)
{
    Hardening *hardening = &run->hardening;
    Roles *roles = hardening->roles;
    const HardenOptions *options = hardening->options;
    AUTO(Assessments) wrong = {0}; /* Into the cache, while compiles are not cut short. */

    if (!require_possible(roles, err) || !warn_of_left_out(roles, err) ||
        !roles_prepare(roles, ~ROLE_BIT(ROLE_TRACER), err) ||
        !cases_open(&run->cases, roles->problem->cases, CASES_READ, roles->host->observer, err) ||
        !hardening_open(hardening, &run->cases, err) ||
        !jury_open(&hardening->jury, &hardening->oracle, options->budget, err) ||
        !filed_build(&wrong, roles, FILED_AS_WRONG, options->budget, err))
        return false;
    hardening->budget = budget_after_compiling(options->budget);
    int64_t enforced = budget_enforce(hardening->budget);
    bool ran = answers_require_current(roles, &run->cases, err) && add_peaks(hardening, err) &&
               add_solutions(run, err) &&
               (!options->against || (against_build(&run->against, roles, options, err) &&
                                      against_grade(&run->against, hardening, err)));
    return budget_lift_or_fail(enforced, ran, "the stored cases were being run", err) &&
           add_survivors(run, err);
}

static void list_points(HardenRun *run)
{
    const Hardening *hardening = &run->hardening;
    const Stakes *stakes = &hardening->stakes;
    AUTO(Prospect) prospect = hardening_prospect(hardening);

    FOR_EACH (suspect, &hardening->suspects) {
        if (suspect->kind != SUSPECT_SOLUTION)
            continue;
        const Outcome *after = suspect_outcomes_after(hardening, &prospect, suspect);
        if (claims_are_exceeded(stakes->problem, suspect->label, &prospect.scheme, after))
            strings_add(&run->passing, suspect->label);
        if (problem_is_scored(stakes->problem))
            PUSH(&run->points,
                 (PointsChange){suspect, scheme_score(&stakes->scheme, suspect->outcomes),
                                scheme_score(&prospect.scheme, after),
                                stakes_names(stakes, suspect_loses(hardening, suspect))});
    }
}

/* Whether it was asked to search, and has nothing to show. */
static bool needs_grounds(const Hardening *hardening)
{
    FOR_EACH (suspect, &hardening->suspects)
        if (suspect->held)
            return !hardening->finds.count && !hardening_doubts_answers(hardening);
    return false;
}

bool harden_run(HardenRun *run, Error *err)
{
    Hardening *hardening = &run->hardening;
    const HardenOptions *options = hardening->options;

    if (!prepare(run, err))
        return false;
    bool searched =
        harden_search(hardening, budget_part(hardening->budget, options->search_time), err);
    hardening->interrupted = interrupt_absorb();
    if (!hardening->interrupted &&
        (!searched ||
         (needs_grounds(hardening) && !grounds_require_a_run(&hardening->evidence, err))))
        return false;
    if (!harden_choose(hardening, err) ||
        (options->against && !against_conclude(&run->against, hardening, err)))
        return false;
    list_points(run);
    return options->dry_run || !hardening->new_cases.count || store(run, err);
}

void harden_run_free(HardenRun *run)
{
    FOR_EACH (change, &run->points)
        strings_free(&change->lost);
    free(run->points.items);
    strings_free(&run->passing);
    hardening_free(&run->hardening);
    against_free(&run->against);
    assessments_free(&run->wrong);
    assessments_free(&run->original);
    cases_close(&run->cases);
}
