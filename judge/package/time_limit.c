#include "package/time_limit.h"

#include "grading/matrix.h"
#include "submission/programs.h"
#include <math.h>

/* With no case's name: whether any of its runs counts. */
static bool is_timed(const TimeRule *rule, const Problem *problem, const Submission *solution,
                     const char *case_name)
{
    FOR_EACH (timed, &rule->timed)
        if (name_matches(&timed->solutions, path_below(solution->path, problem->submissions)) &&
            (!case_name || !timed->cases.count || name_matches(&timed->cases, case_name)))
            return true;
    return false;
}

static int64_t limit_for(const TimeRule *rule, const Problem *problem, const CaseSet *cases,
                         const Assessments *solutions)
{
    int64_t slowest = 0;

    FOR_EACH (solution, solutions)
        for (size_t i = 0; i < cases->cases.count; i++)
            if (solution->result.outcomes[i].verdict != VERDICT_TLE &&
                is_timed(rule, problem, &solution->submission, cases->cases.items[i].name))
                slowest = MAX(slowest, solution->result.outcomes[i].cpu);
    return llround(MAX(ceil(to_seconds(slowest) * rule->multiplier / rule->resolution), 1) *
                   rule->resolution * SECOND);
}

static bool find_others(const TimeRule *rule, Roles *roles, Submissions *timed, Error *err)
{
    AUTO(Strings) folders = {0};
    AUTO(Submissions) found = {0};

    if (!folder_list(roles->problem->submissions, &folders, err))
        return false;
    FOR_EACH (folder, &folders)
        if (strcmp(*folder, "accepted") != 0 &&
            !submissions_find_filed(&found, roles, *folder, err))
            return false;
    FOR_EACH (solution, &found)
        if (is_timed(rule, roles->problem, solution, NULL))
            PUSH(timed, submission_copy(solution));
    return true;
}

bool time_limit_derive(const TimeRule *rule, Roles *roles, Problem *problem, const CaseSet *cases,
                       const Assessments *accepted, int64_t *limit, Error *err)
{
    AUTO(Submissions) found = {0};
    AUTO(Assessments) others = {0};

    *limit = limit_for(rule, problem, cases, accepted);
    /* These may well loop for ever on some cases. */
    problem->limits.time = MIN(DERIVING_LIMIT, MAX(5 * *limit, 10 * SECOND));
    if (!find_others(rule, roles, &found, err) ||
        !matrix_run(&(Matrix){roles, cases, .skip = SKIP_AFTER_THREE_TIMEOUTS}, &found, &others,
                    err))
        return false;
    int64_t needed = limit_for(rule, problem, cases, &others);
    *limit = MAX(*limit, needed);
    return true;
}
