/* The stored cases show which wrong solutions and mutants pass, and how far each feature goes.
 * Those are what the search then aims at. */
#include "search/mutation/harden.h"

#include "base/interrupt.h"
#include "generate/stale.h"
#include "grade/grading/matrix.h"
#include "run/problem/load_case.h"
#include "search/engine/editor.h"
#include "search/engine/filed.h"
#include "search/engine/grounds.h"
#include "search/engine/sources.h"
#include "search/engine/store.h"
#include "search/mutation/harden_choose.h"
#include "search/mutation/harden_search.h"
#include "verify/audit.h"

#include <stdio.h>

/* Of the time that is left: for finding the mutants that survive, and then for compiling those. */
#define MUTATING_SHARE 0.4
#define SURVIVORS_SHARE 0.3

static const char *name_of(const Hardening *hardening, const Assessment *solution)
{
    return path_below(solution->submission.path, hardening->roles->problem->submissions);
}

static bool has_run(const Assessment *solution)
{
    return !solution->result.fault && solution->result.verdict != VERDICT_CE;
}

/* With the stored cases and, if one catches it, that new case. */
static bool gets_away(const Hardening *hardening, const Assessment *solution)
{
    const Problem *problem = hardening->roles->problem;
    ARRAY(Outcome) outcomes = {0};
    Strings names = {0};

    for (size_t i = 0; i < hardening->cases.cases.count; i++) {
        strings_add(&names, hardening->cases.cases.items[i].name);
        PUSH(&outcomes, solution->result.outcomes[i]);
    }
    FOR_EACH (target, &hardening->targets)
        if (target->caught && !strcmp(target->label, name_of(hardening, solution))) {
            const Home *home = hardening->new_cases.items[target->catcher].certificate.home;
            PUSH(&names, new_case_name_in(str(home->prefix), ORIGIN_HARDEN));
            PUSH(&outcomes, (Outcome){.verdict = VERDICT_WA});
        }
    AUTO(Scheme) scheme = scheme_of(problem->groups, problem->graders, names);
    bool passes = filed_gets_away(problem, name_of(hardening, solution), &scheme, outcomes.items);
    free(outcomes.items);
    return passes;
}

/* Then another case there would change nothing. */
static bool fails_in_first_home(const Hardening *hardening, const Assessment *solution)
{
    for (size_t i = 0; i < hardening->cases.cases.count; i++) {
        const char *name = hardening->cases.cases.items[i].name;
        if (verdict_fails(solution->result.outcomes[i].verdict) && !case_is_sample(name) &&
            text_starts_with(name, hardening->oracle.homes.items[0].prefix))
            return true;
    }
    return false;
}

static bool add_passing_solutions(Hardening *hardening, Error *err)
{
    Roles *roles = hardening->roles;
    bool needs_scores = problem_is_scored(roles->problem) && roles->problem->expectations.count;
    AUTO(Submissions) found = {0};
    AUTO(Scheme) scheme = {0};

    if (!filed_find(&found, roles, FILED_AS_WRONG, err) ||
        !scheme_open(&scheme, roles->problem, &hardening->cases, true, err) ||
        !matrix_run(&(Matrix){roles, &hardening->cases,
                              needs_scores ? SKIP_AFTER_THREE_TIMEOUTS : SKIP_AFTER_FAILURE,
                              .scheme = needs_scores ? &scheme : NULL},
                    &found, &hardening->wrong, err))
        return false;
    FOR_EACH (solution, &hardening->wrong) {
        if (solution->result.fault)
            host_warn(roles->host, "%s is left out: %s", solution->submission.path,
                      solution->result.fault);
        if (!has_run(solution) || !gets_away(hardening, solution) ||
            fails_in_first_home(hardening, solution))
            continue;
        Target target = {text_copy(name_of(hardening, solution)), solution->program,
                         .expected = filed_verdict(roles->problem, name_of(hardening, solution))};
        bool is_read = submission_source(&solution->submission, &target.source, err);
        PUSH(&hardening->targets, target);
        solution->program = (Program){0};
        if (!is_read)
            return false;
    }
    return true;
}

typedef struct {
    Hardening *hardening;
    ARRAY(size_t) indexes;
    size_t first_target;
} Survivors;

static bool build_survivor(void *context, Str job, Buf *result, Error *err)
{
    Survivors *survivors = context;
    AUTO(Program) program = {0};

    if (!mutant_build(survivors->hardening->roles->host, &survivors->hardening->mutation,
                      survivors->indexes.items[pool_index(job)], &program, err))
        return false;
    program_pack(&program, result);
    return !program.complaint ||
           error_judge(err, "a mutant no longer compiles: %s", program.complaint);
}

static void take_survivor(void *context, Str job, Str result)
{
    Survivors *survivors = context;

    program_unpack(
        &survivors->hardening->targets.items[survivors->first_target + pool_index(job)].program,
        &result);
}

/* Those that there is no time to compile are dropped. */
static bool build_survivors(Hardening *hardening, const char *path, Error *err)
{
    MutationTest *test = &hardening->mutation;
    Survivors survivors = {hardening, {0}, hardening->targets.count};
    size_t kept = survivors.first_target;

    for (size_t i = 0; i < test->mutants.edits.count; i++) {
        if (test->results[i].status != MUTANT_SURVIVED)
            continue;
        AUTO(MutantView) view = mutant_view(&test->mutants, i);
        PUSH(&survivors.indexes, i);
        PUSH(&hardening->targets, (Target){text_format("%s:%zu [-%s-]{+%s+}", path_name(path),
                                                       view.line, view.removed, view.added),
                                           .is_mutant = true});
    }
    int64_t enforced = budget_enforce(budget_share(hardening->budget, SURVIVORS_SHARE));
    bool built =
        host_pool(hardening->roles->host,
                  (PoolPlan){&survivors, .count = survivors.indexes.count, .work = build_survivor,
                             .done = take_survivor, .activity = "Compiling the survivors"},
                  err);
    built |= budget_lift(enforced);
    for (size_t i = kept; i < hardening->targets.count; i++)
        if (hardening->targets.items[i].program.folder)
            hardening->targets.items[kept++] = hardening->targets.items[i];
        else
            free(hardening->targets.items[i].label);
    hardening->untried_mutants = test->counts[MUTANT_UNKNOWN] + hardening->targets.count - kept;
    hardening->targets.count = kept;
    free(survivors.indexes.items);
    return built;
}

static bool add_survivors(Hardening *hardening, Error *err)
{
    Roles *roles = hardening->roles;
    MutationTest *test = &hardening->mutation;
    AUTO(Text) path = hardening->options->solution ? text_copy(hardening->options->solution) : NULL;

    if (!path && !mutate_default_path(roles, &path, err))
        return false;
    if (!path) {
        host_warn(
            roles->host,
            "%s has no accepted solution in C, C++ or Python, so there are no mutants to catch",
            roles->problem->name);
        return true;
    }
    int64_t enforced = budget_enforce(budget_share(hardening->budget, MUTATING_SHARE));
    bool ran = mutate_run(roles, &hardening->cases, path, test, err);
    bool is_late = budget_lift(enforced);
    if (!is_late && test->is_unparsed && !interrupt_pending()) {
        host_warn(roles->host, "going on without mutants: %s", err->message);
        return true;
    }
    if (!is_late && !ran)
        return false;
    if (!test->results) {
        host_warn(roles->host, "there was no time for the mutants of %s; give a longer --time",
                  path);
        return true;
    }
    hardening->original = jury_include(&hardening->jury, path, &test->original.items[0].program);
    return build_survivors(hardening, path, err);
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
    if (!case_load(hardening->roles, &hardening->cases, item, &loaded, err))
        return false;
    blob_swap(&peak->input.item.input, &loaded.input);
    return true;
}

static bool add_peaks(Hardening *hardening, Error *err)
{
    AUTO(Arena) arena = {0};
    CaseAudit *audits;

    if (!audit_cases(hardening->roles, &hardening->cases, false, &arena, &audits, err))
        return false;
    for (size_t i = 0; i < hardening->cases.cases.count; i++) {
        Feature feature;
        if (audits[i].flaw)
            return error_set(err, ERROR_FINDING, "%s", audits[i].flaw);
        for (Str rest = str(audits[i].features); feature_next(&rest, &feature);)
            if (!raise_peak(hardening, &feature, &hardening->cases.cases.items[i], err))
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

/* A solution may fail one that does not count, such as a sample. Storing that again adds nothing.
 */
static bool hash_stored_inputs(Hardening *hardening, Error *err)
{
    AUTO(Case) item = {0};

    FOR_EACH (stored, &hardening->cases.cases) {
        if (!case_load(hardening->roles, &hardening->cases, stored, &item, err))
            return false;
        PUSH(&hardening->stored_inputs, (int64_t)text_hash(blob_view(&item.input)));
    }
    SORT(&hardening->stored_inputs, numbers_order);
    return true;
}

static bool store(Hardening *hardening, Error *err)
{
    size_t count = hardening->new_cases.count;
    AUTO(Arena) arena = {0};
    Addition *additions = arena_allocate(&arena, count, sizeof(Addition));

    for (size_t i = 0; i < count; i++) {
        NewCase *new_case = &hardening->new_cases.items[i];
        additions[i] =
            (Addition){&new_case->certificate,
                       arena_keep(&arena, strings_join(&new_case->reasons, "; ")), NULL, false};
    }
    cases_close(&hardening->cases); /* Its lock would keep us out. */
    bool stored = store_cases(hardening->roles, ORIGIN_HARDEN, additions, count, err);
    for (size_t i = 0; i < count; i++)
        hardening->new_cases.items[i].name = additions[i].name;
    return stored;
}

static bool require_possible(Roles *roles, Error *err)
{
    const Problem *problem = roles->problem;

    if (!roles_require_streams(roles, true, err))
        return false;
    if (!problem_generates(problem) && !problem_edits(problem))
        return error_usage(err,
                           "harden needs an `input`, a generator or an editor, and %s has none",
                           problem->name);
    if (!problem_generates(problem) && !problem_validates(problem))
        return error_usage(
            err,
            "%s has only an editor to make inputs, and no validator to say which of them are valid",
            problem->name);
    return jury_require_possible(roles, err);
}

static bool prepare(Hardening *hardening, Error *err)
{
    Roles *roles = hardening->roles;
    AUTO(Assessments) wrong = {0}; /* Into the cache, while compiles are not cut short. */

    if (!require_possible(roles, err) || !roles_prepare(roles, ~ROLE_BIT(ROLE_TRACER), err) ||
        !cases_open(&hardening->cases, roles->problem->cases, CASES_READ, roles->host->observer,
                    err) ||
        !oracle_open(&hardening->oracle, roles, &hardening->cases, ORIGIN_HARDEN, err) ||
        !jury_open(&hardening->jury, &hardening->oracle, hardening->options->budget, err) ||
        !filed_build(&wrong, roles, FILED_AS_WRONG, hardening->options->budget, err))
        return false;
    hardening->budget = budget_after_compiling(hardening->options->budget);
    int64_t enforced = budget_enforce(hardening->budget);
    bool ran = answers_require_current(roles, &hardening->cases, err) &&
               add_peaks(hardening, err) && add_passing_solutions(hardening, err) &&
               hash_stored_inputs(hardening, err);
    if (!budget_lift_or_fail(enforced, ran, "the stored cases were being run", err) ||
        !add_survivors(hardening, err))
        return false;
    FOR_EACH (target, &hardening->targets)
        target->subject = subject_of(roles, &target->program, roles->problem->limits);
    return true;
}

bool harden_run(Hardening *hardening, Error *err)
{
    if (!prepare(hardening, err))
        return false;
    bool searched = harden_search(hardening, err);
    hardening->interrupted = interrupt_absorb();
    if (!hardening->interrupted &&
        (!searched ||
         (hardening->targets.count && !grounds_require_a_run(&hardening->evidence, err))))
        return false;
    if (!harden_choose(hardening, err))
        return false;
    FOR_EACH (solution, &hardening->wrong)
        if (has_run(solution) && gets_away(hardening, solution))
            strings_add(&hardening->passing, name_of(hardening, solution));
    return hardening->options->dry_run || !hardening->new_cases.count || store(hardening, err);
}
