#include "package/full_marks.h"

#include "package/main_solution.h"
#include "run/problem/checker.h"
#include "run/problem/load_case.h"
#include "run/trial/trial.h"

/* With a full mark that nothing reaches, a share tells the points. It is a power of two, so that
 * they come out exactly. */
static const double UNREACHABLE = 0x1p30;

/* In an interactive problem, only the main solution can stand for the jury. */
static bool run_main(const Imported *imported, Roles *roles, const Case *item, Ruling *ruling,
                     Error *err)
{
    AUTO(Program) program = {0};
    AUTO(Trial) trial = {0};
    Outcome outcome;

    if (!main_solution_build(imported, roles, &program, err))
        return false;
    trial_init(&trial, roles, &program, roles->problem->limits);
    if (!trial_run(&trial, item, &outcome, err))
        return false;
    ruling->right = outcome.verdict == VERDICT_AC;
    ruling->share = ruling->right ? 0 : outcome.score;
    return true;
}

/* Where the jury is plainly accepted, quitp gives less than that, on the scale of the points. */
static double most_points(const Problem *problem)
{
    double most = 0;

    FOR_EACH (group, &problem->groups)
        most = MAX(most, group->points);
    return most;
}

static bool measure_case(Imported *imported, Roles *roles, const CaseSet *cases,
                         const StoredCase *stored, Error *err)
{
    Overrides *overrides = &imported->problem.overrides;
    CaseSettings settings = problem_case_settings(&imported->problem, stored->name);
    AUTO(Ruling) ruling = {0};
    AUTO(Case) item = {0};

    if (!settings.is_worth_nothing)
        return true;
    if (!case_load(roles, cases, stored, &item, err))
        return false;
    item.settings.is_worth_nothing = false;
    item.settings.full_points = UNREACHABLE;
    if (roles->problem->kind->converses && !imported->main_solution)
        return error_usage(
            err,
            "%s has no points, and there is no main solution to show what a full mark is there",
            stored->name);
    if (!(roles->problem->kind->converses ? run_main(imported, roles, &item, &ruling, err)
                                          : roles_check(roles, &item, &item.answer, &ruling, err)))
        return false;
    if (!ruling.right && ruling.share <= 0)
        return true;
    settings.is_worth_nothing = false;
    settings.full_points =
        ruling.right ? most_points(&imported->problem) : ruling.share * UNREACHABLE;
    Override own = {imported_list_of(imported, name_as_pattern(stored->name)), settings};
    PUSH(overrides, own);
    memmove(overrides->items + 1, overrides->items, (overrides->count - 1) * sizeof own);
    overrides->items[0] = own;
    return true;
}

bool full_marks_measure(Imported *imported, Roles *roles, Error *err)
{
    AUTO(CaseSet) cases = {0};
    bool is_needed = false;

    FOR_EACH (override, &imported->problem.overrides)
        is_needed |= override->settings.is_worth_nothing;
    if (is_needed &&
        !cases_open(&cases, roles->problem->cases, CASES_READ, roles->host->observer, err))
        return false;
    FOR_EACH (stored, &cases.cases)
        if (!measure_case(imported, roles, &cases, stored, err))
            return false;
    return true;
}
