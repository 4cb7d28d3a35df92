#include "search/engine/growth.h"

#include "base/clock.h"
#include "description/generate/generate.h"
#include "search/engine/sources.h"

#include <math.h>

static bool generate_at(Oracle *oracle, Recipe recipe, int64_t reach, Evaluation *made, Error *err)
{
    recipe.size = size_for_reach(oracle->problem->described, reach);
    return input_from_recipe(oracle, recipe, made, err) && oracle_admit(oracle, made, err);
}

bool steps_at(Oracle *oracle, Instrumented *covered, Recipe recipe, int64_t reach, int64_t time,
              double *steps, Error *err)
{
    AUTO(Evaluation) made = {0};

    *steps = 0;
    if (!generate_at(oracle, recipe, reach, &made, err))
        return false;
    if (!evaluation_is_valid(&made))
        return true;
    if (!instrumented_run(covered, &made.item, time, err))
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

static bool cost_at(Oracle *oracle, Instrumented *covered, Subject *subject, Recipe recipe,
                    int64_t reach, double *cost, int64_t *time, Error *err)
{
    AUTO(Evaluation) made = {0};

    if (instrumented_open(covered)) {
        bool ran = steps_at(oracle, covered, recipe, reach, SECOND, cost, err);
        *time = covered->trial.runner.facts.cpu;
        return ran;
    }
    if (!generate_at(oracle, recipe, reach, &made, err) ||
        (evaluation_is_valid(&made) && !subject_try(subject, RUN_QUICK, &made, err)))
        return false;
    *time = made.run.outcome.cpu;
    *cost = evaluation_verdict(&made) == VERDICT_TLE ? INFINITY : (double)*time;
    return true;
}

/* The reach doubles until a run is slow. The exponent comes from the last two doublings, with the
 * cost of the smallest input taken off. */
bool growth_measure(Oracle *oracle, Instrumented *covered, Subject *subject, Recipe recipe,
                    const char **growth, Error *err)
{
    const FillPlan *plan = oracle->problem->described;
    double costs[3] = {0}, reaches[3] = {0}, least, cost = 0;
    int64_t start_time, time = 0;

    *growth = NULL;
    if (!problem_draws(oracle->problem) || plan->largest < 16)
        return true;
    if (!cost_at(oracle, covered, subject, recipe, 0, &least, &start_time, err))
        return false;
    for (int64_t reach = 3; reach <= plan->largest && time < start_time + 200 * MILLISECOND;
         reach *= 2) {
        if (!cost_at(oracle, covered, subject, recipe, reach, &cost, &time, err))
            return false;
        if (isinf(cost))
            break;
        if (cost == 0) /* The validators allow no such input. */
            return true;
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
    if (checks && !steps_at(oracle, covered, recipe, plan->largest, SECOND, &cost, err))
        return false;
    if (!checks || (double)instrumented_steps(covered) - least <=
                       4 * costs[2] * pow((double)plan->largest / reaches[2], exponent) + 1000)
        *growth = name_exponent(exponent);
    return true;
}
