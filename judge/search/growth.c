#include "search/growth.h"

#include "base/clock.h"
#include "description/generate/generate.h"

#include <math.h>

static bool generate_at(Roles *roles, Recipe recipe, int64_t reach, Blob *input, Error *err)
{
    recipe.size = size_for_reach(roles->problem->described, reach);
    return roles_generate(roles, &recipe, input, err);
}

bool steps_at(Instrumented *covered, Recipe recipe, int64_t reach, int64_t time, double *steps,
              Error *err)
{
    AUTO(Blob) input = {0};

    if (!generate_at(covered->roles, recipe, reach, &input, err) ||
        !instrumented_run(covered, &(Case){.input = input}, time, err))
        return false;
    *steps = covered->trial.runner.facts.stop == STOP_CPU ? INFINITY
                                                          : (double)instrumented_steps(covered);
    return true;
}

static const char *name_exponent(double exponent)
{
    static const struct {
        double below;
        const char *name;
    } names[] = {{0.3, "hardly at all"},  {0.75, "about √n"},  {1.07, "about n"},
                 {1.33, "about n log n"}, {1.75, "about n√n"}, {2.5, "about n²"},
                 {3.5, "about n³"}};

    for (size_t i = 0; i < COUNT(names); i++)
        if (exponent < names[i].below)
            return names[i].name;
    return "faster than n³";
}

static bool cost_at(Instrumented *covered, Tester *tester, Recipe recipe, int64_t reach,
                    double *cost, int64_t *time, Error *err)
{
    AUTO(Attempt) attempt = {.item = {.settings = recipe.settings, .lacks_answer = true}};

    if (instrumented_open(covered)) {
        bool ran = steps_at(covered, recipe, reach, SECOND, cost, err);
        *time = covered->trial.runner.facts.cpu;
        return ran;
    }
    if (!generate_at(tester->roles, recipe, reach, &attempt.item.input, err) ||
        !tester_try(tester, &attempt, err))
        return false;
    *time = attempt.outcome.cpu;
    *cost = attempt.outcome.verdict == VERDICT_TLE ? INFINITY : (double)*time;
    return true;
}

/* The reach doubles until a run is slow. The exponent comes from the last two doublings, with the
 * cost of the smallest input taken off. */
bool growth_measure(Instrumented *covered, Tester *tester, Recipe recipe, const char **growth,
                    Error *err)
{
    const FillPlan *plan = tester->roles->problem->described;
    double costs[3] = {0}, reaches[3] = {0}, least, cost = 0;
    int64_t start_time, time = 0;

    *growth = NULL;
    if (!problem_draws(tester->roles->problem) || plan->largest < 16)
        return true;
    if (!cost_at(covered, tester, recipe, 0, &least, &start_time, err))
        return false;
    for (int64_t reach = 3; reach <= plan->largest && time < start_time + 200 * MILLISECOND;
         reach *= 2) {
        if (!cost_at(covered, tester, recipe, reach, &cost, &time, err))
            return false;
        if (isinf(cost))
            break;
        memmove(costs, costs + 1, 2 * sizeof *costs);
        memmove(reaches, reaches + 1, 2 * sizeof *reaches);
        costs[2] = MAX(cost - least, 1);
        reaches[2] = (double)reach_of_size(plan, size_for_reach(plan, reach)) + 1;
    }
    if (reaches[0] <= 0 || !(instrumented_open(covered) || costs[0] > (double)(3 * MILLISECOND)))
        return true;
    double exponent = log(costs[2] / costs[0]) / log(reaches[2] / reaches[0]);
    if (isinf(cost)) { /* Five times the time, or more, for twice the size. */
        *growth = name_exponent(MAX(exponent, 2));
        return true;
    }
    /* The slowest input may owe its cost to luck that the smaller ones lack. */
    bool checks = instrumented_open(covered) && exponent < 1.75;
    if (checks && !steps_at(covered, recipe, plan->largest, SECOND, &cost, err))
        return false;
    if (!checks || (double)instrumented_steps(covered) - least <=
                       4 * costs[2] * pow((double)plan->largest / reaches[2], exponent) + 1000)
        *growth = name_exponent(exponent);
    return true;
}
