#include "package/time_limit.h"

#include "grade/grading/matrix.h"
#include "grade/submission/programs.h"
#include "verify/margin.h"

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

static int64_t slowest_timed(const TimeRule *rule, const Problem *problem, const CaseSet *cases,
                             const Assessments *solutions)
{
    int64_t slowest = 0;

    FOR_EACH (solution, solutions)
        for (size_t i = 0; i < cases->cases.count; i++)
            if (solution->result.outcomes[i].verdict != VERDICT_TLE &&
                is_timed(rule, problem, &solution->submission, cases->cases.items[i].name))
                slowest = MAX(slowest, solution->result.outcomes[i].cpu);
    return slowest;
}

static int64_t limit_for(const TimeRule *rule, int64_t slowest)
{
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

/* The slowest run of the quickest of them that ran to the end on every case, or 0. */
static int64_t quickest_finished(const CaseSet *cases, const Assessments *solutions)
{
    int64_t quickest = 0;

    FOR_EACH (solution, solutions) {
        int64_t slowest = 0;
        bool finished = true;
        for (size_t i = 0; i < cases->cases.count; i++) {
            finished &= solution->result.outcomes[i].verdict == VERDICT_AC;
            slowest = MAX(slowest, solution->result.outcomes[i].cpu);
        }
        if (finished && (!quickest || slowest < quickest))
            quickest = slowest;
    }
    return quickest;
}

/* The rule rounds up, and on a quick machine that lets slow solutions pass. A finer limit is taken
 * if it has the format's margins on both sides. */
static bool lower_for_slow(Imported *imported, Roles *roles, Problem *problem, const CaseSet *cases,
                           int64_t slowest, Error *err)
{
    int64_t *limit = &imported->problem.limits.time;
    AUTO(Submissions) found = {0};
    AUTO(Assessments) slow = {0};

    problem->limits.time = llround(SLOW_MARGIN * (double)*limit);
    if (!submissions_find_filed(&found, roles, "time_limit_exceeded", err) ||
        !matrix_run(&(Matrix){roles, cases, .skip = SKIP_AFTER_FAILURE}, &found, &slow, err))
        return false;
    int64_t step = 100 * MILLISECOND;
    int64_t lower = (int64_t)((double)quickest_finished(cases, &slow) / SLOW_MARGIN) / step * step;
    if (lower && lower < *limit && lower >= ACCEPTED_MARGIN * slowest) {
        LEAVE_OUT(imported,
                  "the time limit is %g s, since the slow solutions are too quick here for the "
                  "%g s that the format's rule gives",
                  to_seconds(lower), to_seconds(*limit));
        *limit = lower;
    }
    return true;
}

bool time_limit_derive(Imported *imported, Roles *roles, Problem *problem, const CaseSet *cases,
                       const Assessments *accepted, Error *err)
{
    const TimeRule *rule = &imported->time_rule;
    int64_t slowest = slowest_timed(rule, problem, cases, accepted);
    AUTO(Submissions) found = {0};
    AUTO(Assessments) others = {0};

    /* These may well loop for ever on some cases. */
    problem->limits.time = MIN(DERIVING_LIMIT, MAX(5 * limit_for(rule, slowest), 10 * SECOND));
    if (!find_others(rule, roles, &found, err) ||
        !matrix_run(&(Matrix){roles, cases, .skip = SKIP_AFTER_THREE_TIMEOUTS}, &found, &others,
                    err))
        return false;
    slowest = MAX(slowest, slowest_timed(rule, problem, cases, &others));
    imported->problem.limits.time = limit_for(rule, slowest);
    return lower_for_slow(imported, roles, problem, cases, slowest, err);
}
