#include "search/engine/filed.h"

#include "grade/submission/programs.h"
#include "verify/expectation.h"

static bool demands_failure(const Strings *verdicts)
{
    return verdicts->count && !strings_contain(verdicts, "AC");
}

Verdict filed_verdict(const Problem *problem, const char *name)
{
    AUTO(Text) folder = str_copy((Str){name, strcspn(name, "/")});
    Verdict verdict = VERDICT_NONE, of_folder;
    bool has_rule = false;

    FOR_EACH (rule, &problem->expectations) {
        if (!name_matches(&rule->solutions, name) || rule->cases.count || rule->has_score)
            continue;
        has_rule = true;
        if (demands_failure(&rule->required) && verdict_of_code(rule->required.items[0], &verdict))
            return verdict;
        if (demands_failure(&rule->overall) && verdict_of_code(rule->overall.items[0], &verdict))
            return verdict;
        if (rule->partial)
            return VERDICT_WA;
        if (strings_equal(&rule->permitted, STRINGS("AC")))
            verdict = VERDICT_AC;
    }
    /* An accepted one stays so where its rules also allow it to be slow. */
    if (verdict_of_folder(folder, &of_folder) && (!has_rule || of_folder == VERDICT_AC))
        return of_folder;
    return verdict;
}

bool filed_as(const Problem *problem, const char *name, Filing filing)
{
    Verdict verdict = filed_verdict(problem, name);

    if (filing == FILED_AS_RIGHT)
        return verdict == VERDICT_AC;
    FOR_EACH (rule, &problem->expectations)
        if (!verdict && name_matches(&rule->solutions, name) &&
            (rule->has_score || rule->cases.count))
            return problem_is_scored(problem);
    return verdict_fails(verdict) && verdict != VERDICT_CE;
}

static bool may_hold_solutions(const Problem *problem, const char *folder)
{
    Verdict verdict;

    return verdict_of_folder(folder, &verdict) ||
           expectations_cover_folder(&problem->expectations, folder);
}

bool filed_find(Submissions *found, const Roles *roles, Filing filing, Error *err)
{
    const Problem *problem = roles->problem;
    AUTO(Strings) folders = {0};
    AUTO(Submissions) all = {0};

    if (problem->submissions && path_is_folder(problem->submissions) &&
        !folder_list(problem->submissions, &folders, err))
        return false;
    FOR_EACH (folder, &folders) {
        AUTO(Text) path = path_join(problem->submissions, *folder);
        if (may_hold_solutions(problem, *folder) && path_is_folder(path) &&
            !programs_find(&all, roles, path, AUTHORS_MANY, true, err))
            return false;
    }
    FOR_EACH (solution, &all)
        if (filed_as(problem, path_below(solution->path, problem->submissions), filing))
            PUSH(found, submission_copy(solution));
    return true;
}

bool filed_build(Assessments *built, const Roles *roles, Filing filing, Budget budget, Error *err)
{
    AUTO(Submissions) found = {0};

    if (!filed_find(&found, roles, filing, err))
        return false;
    size_t at_once = budget_is_endless(budget) ? found.count : (size_t)roles->host->jobs;
    for (size_t first = 0; first < found.count; first += at_once) {
        AUTO(Submissions) some = {0};
        AUTO(Assessments) done = {0};
        if (budget.now() > budget.cutoff)
            return error_usage(err, "the time ran out while the solutions were being compiled; "
                                    "give a longer --time, or run it again");
        for (size_t i = first; i < MIN(first + at_once, found.count); i++)
            PUSH(&some, submission_copy(&found.items[i]));
        if (!assessments_build(&done, &some, roles->host, err))
            return false;
        FOR_EACH (solution, &done)
            PUSH(built, *solution);
        done.count = 0;
    }
    return true;
}

/* Graders that always accept leave nothing for a new case to change. */
static bool secret_cases_can_fail_it(const Scheme *scheme)
{
    AUTO(Arena) arena = {0};
    Outcome *outcomes = arena_allocate(&arena, scheme->cases.count, sizeof *outcomes);

    for (size_t i = 0; i < scheme->cases.count; i++)
        outcomes[i] = case_is_sample(scheme->cases.items[i]) ? (Outcome){VERDICT_AC, .score = 1}
                                                             : (Outcome){.verdict = VERDICT_WA};
    return scheme_overall_verdict(scheme, outcomes) != VERDICT_AC;
}

bool filed_gets_away(const Problem *problem, const char *name, const Scheme *scheme,
                     const Outcome *outcomes)
{
    bool fails = false, fails_beside_the_folders = false;

    for (size_t i = 0; i < scheme->cases.count; i++) {
        fails |= verdict_fails(outcomes[i].verdict);
        fails_beside_the_folders |=
            verdict_fails(outcomes[i].verdict) && !case_is_in_tree(scheme->cases.items[i]);
    }
    FOR_EACH (rule, &problem->expectations) {
        if (!name_matches(&rule->solutions, name) || !problem_is_scored(problem))
            continue;
        if (rule->partial && scheme_score(scheme, outcomes) >= scheme_most(scheme))
            return true;
        if (demands_failure(&rule->overall) && !fails_beside_the_folders &&
            scheme_overall_verdict(scheme, outcomes) == VERDICT_AC &&
            secret_cases_can_fail_it(scheme))
            return true;
    }
    return !fails;
}
