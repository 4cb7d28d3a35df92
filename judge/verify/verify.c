#include "verify/verify.h"

#include "generate/stale.h"
#include "grade/grading/idle.h"
#include "grade/grading/matrix.h"
#include "grade/submission/programs.h"
#include "verify/checker_failures.h"
#include "verify/checker_probes.h"
#include "verify/config_warnings.h"
#include "verify/expectation.h"
#include "verify/group_checks.h"
#include "verify/left_out.h"
#include "verify/self_tests.h"
#include "verify/stated_judging.h"
#include "verify/strength.h"
#include "verify/validator_probes.h"
#include "workspace/cases/test_split.h"

static bool is_expected(const Problem *problem, const char *name)
{
    FOR_EACH (rule, &problem->expectations)
        if (name_matches(&rule->solutions, name))
            return true;
    return false;
}

static bool find_solutions(Roles *roles, Submissions *solutions, Verification *result, Error *err)
{
    const Problem *problem = roles->problem;
    AUTO(Strings) folders = {0};
    ARRAY(SolutionCheck) checks = {0};
    bool found =
        !path_is_folder(problem->submissions) || folder_list(problem->submissions, &folders, err);

    for (size_t i = 0; found && i < folders.count; i++) {
        AUTO(Text) path = path_join(problem->submissions, folders.items[i]);
        Verdict expected;
        bool named = verdict_of_folder(folders.items[i], &expected);
        bool has_rule = expectations_cover_folder(&problem->expectations, folders.items[i]);
        if (named || has_rule)
            found = !path_is_folder(path) ||
                    programs_find(solutions, roles, path, AUTHORS_MANY, true, err);
        else if (folders.items[i][0] != '.' && path_is_folder(path))
            PUSH(&result->unchecked, text_format("%s: it is not named after a verdict", path));
        else if (folders.items[i][0] != '.')
            PUSH(&result->warnings,
                 text_format("%s is not named after a verdict, and is not checked", path));
        while (checks.count < solutions->count)
            PUSH(&checks, (SolutionCheck){.expected = named ? expected : VERDICT_NONE});
    }
    result->checks = arena_keep(&result->arena, checks.items);
    return found;
}

static char *folder_violation(const Verification *result, const Assessment *solution,
                              Verdict expected)
{
    Buf flaw = {0};

    if (solution->result.verdict == expected)
        return NULL;
    buf_printf(&flaw, "must get %s, but gets %s", verdict_code(expected),
               verdict_code(solution->result.verdict));
    if (solution->result.failed_case != NO_CASE)
        buf_printf(&flaw, " on %s", result->cases.cases.items[solution->result.failed_case].name);
    if (solution->result.message)
        buf_printf(&flaw, ": %s", solution->result.message);
    return buf_take(&flaw);
}

static void apply_rule(const Verification *result, const Assessment *solution,
                       const Expectation *rule, SolutionCheck *check, Strings *flaws)
{
    AUTO(Text) flaw = expectation_violation(rule, &result->scheme, &solution->result);

    for (size_t group = 0; group < result->scheme.groups.count; group++) {
        uint64_t bit = (uint64_t)expectation_is_about(rule, &result->scheme, group) << group;
        check->ruled_groups |= bit;
        check->broken_groups |= flaw ? bit : 0;
    }
    if (flaw && !strings_contain(flaws, flaw))
        strings_add(flaws, flaw);
}

static bool judge_solution(Roles *roles, Verification *result, const Assessment *solution,
                           SolutionCheck *check, Error *err)
{
    const char *missing = host_toolchain(roles->host, solution->submission.language)->missing;
    const char *name = path_below(solution->submission.path, roles->problem->submissions);
    AUTO(Text) flaw = NULL;

    if (!missing && check->expected == VERDICT_NONE && !is_expected(roles->problem, name))
        missing = "no rule under `expect` covers it";
    if (missing) {
        PUSH(&result->unchecked, text_format("%s: %s", solution->submission.path, missing));
        return true;
    }
    if (solution->result.fault)
        return checker_failure_report(roles, result, solution, check->expected, err);
    for (size_t i = 0; i < result->cases.cases.count; i++)
        check->caught_by += verdict_fails(solution->result.outcomes[i].verdict);
    AUTO(Strings) flaws = {0};
    bool follows_folder = check->expected != VERDICT_NONE;
    FOR_EACH (rule, &roles->problem->expectations) {
        if (!name_matches(&rule->solutions, name))
            continue;
        follows_folder &= rule->cases.count || rule->has_score;
        apply_rule(result, solution, rule, check, &flaws);
    }
    if (follows_folder && (flaw = folder_violation(result, solution, check->expected)))
        strings_add(&flaws, flaw);
    check->checked = true;
    check->earned = !flaws.count;
    FOR_EACH (text, &flaws)
        PUSH(&result->flaws, text_format("%s %s", solution->submission.path, *text));
    return true;
}

/* What `grade` would refuse. The audit has said more about an answer that is plainly wrong. */
static bool add_refusals(Roles *roles, bool cases_are_right, Verification *result, Error *err)
{
    AUTO(IdleFinding) idle = {0};
    AUTO(Text) stale = NULL;

    if ((cases_are_right && !answers_find_stale(roles, &result->cases, &stale, err)) ||
        !idle_try(roles, &result->cases, &idle, err))
        return false;
    if (stale)
        strings_add(&result->flaws, stale);
    if (idle.flaw)
        strings_add(&result->flaws, idle.flaw);
    else if (idle.doubt)
        strings_add(&result->warnings, idle.doubt);
    return true;
}

bool verify_run(Roles *roles, SkipRule skip, Verification *result, Error *err)
{
    const Problem *problem = roles->problem;
    Matrix matrix = {roles, &result->cases, skip, &result->scheme, .journal = JOURNAL_NONE};
    AUTO(Submissions) found = {0};

    /* A case that is skipped cannot meet a rule that is about it. */
    FOR_EACH (rule, &problem->expectations)
        matrix.skip = rule->cases.count ? SKIP_NOTHING : matrix.skip;
    if (!cases_open(&result->cases, problem->cases, CASES_READ, roles->host->observer, err) ||
        !answers_require_present(problem, &result->cases, err) ||
        !cases_split_tests(&result->cases, problem, err) ||
        !scheme_open(&result->scheme, problem, &result->cases, false, err) ||
        !audit_cases(roles, &result->cases, true, &result->arena, &result->audits, err) ||
        !find_solutions(roles, &found, result, err) ||
        !matrix_run(&matrix, &found, &result->solutions, err))
        return false;
    bool cases_are_right = true;
    for (size_t i = 0; i < result->cases.cases.count; i++) {
        const CaseAudit *audit = &result->audits[i];
        cases_are_right &= !audit->flaw;
        if (audit->flaw && !audit->is_misplaced) /* The checks of groups report those. */
            strings_add(&result->flaws, audit->flaw);
    }
    if (!add_refusals(roles, cases_are_right, result, err))
        return false;
    for (size_t i = 0; i < result->solutions.count; i++)
        if (!judge_solution(roles, result, &result->solutions.items[i], &result->checks[i], err))
            return false;
    if (!problem_has(problem, ROLE_REFERENCE) && problem->kind->has_output)
        strings_add(&result->warnings,
                    "there is no reference, so only accepted solutions check the answers");
    return left_out_check(roles, result, err) && stated_judging_check(roles, result, err) &&
           group_checks_run(roles, result, err) && checker_probes_run(roles, result, err) &&
           validator_probes_run(roles, result, err) && self_tests_run(roles, result, err) &&
           strength_measure(roles, result, err) && config_warnings_find(problem, result, err);
}
