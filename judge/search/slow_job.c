#include "search/slow_job.h"

#include "base/clock.h"
#include "generate/make_case.h"
#include "problem/request.h"
#include "search/editor.h"
#include "search/growth.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { CLIMB_STEPS = 60, PROBE_REACH = 4000, SWEPT = 1000, LARGEST_SWEPT = 30 };
#define PROBE_TIME (400 * MILLISECOND)

Lead lead_of(Recipe recipe)
{
    Lead lead = {.recipe = recipe};

    snprintf(lead.family, sizeof lead.family, "%s", recipe.family ? recipe.family : "");
    return lead;
}

Recipe lead_recipe(const Lead *lead)
{
    Recipe recipe = lead->recipe;

    recipe.family = *lead->family ? lead->family : NULL;
    return recipe;
}

static double cost_of(const SlowWorker *worker, const Outcome *outcome)
{
    return verdict_fails(outcome->verdict)
               ? INFINITY
               : 1 + (double)(worker->options->for_memory ? outcome->memory_kib : outcome->cpu);
}

char *slow_input_path(const Roles *roles, int64_t job)
{
    return text_format("%s/slow-%" PRId64, roles->host->cache.temporary, job);
}

static bool probe(SlowWorker *worker, const Lead *lead, double *estimate, Error *err)
{
    int64_t largest = worker->roles->problem->described->largest,
            reach = MIN(PROBE_REACH, largest / 4);
    double small, large;

    if (!steps_at(&worker->covered, lead_recipe(lead), reach / 4, PROBE_TIME, &small, err) ||
        !steps_at(&worker->covered, lead_recipe(lead), reach, PROBE_TIME, &large, err))
        return false;
    double exponent = log((large + 1) / (small + 1)) / log(4);
    *estimate = isinf(large)
                    ? large
                    : 1 + large * pow((double)largest / (double)reach, fmin(fmax(exponent, 1), 3));
    return true;
}

static bool count_steps(SlowWorker *worker, Attempt *attempt, double *steps, Error *err)
{
    AUTO(Validation) validation = {0};
    bool is_counted = !worker->options->is_plain && !worker->options->for_memory &&
                      instrumented_open(&worker->covered);

    *steps = 0;
    if (!roles_validate(worker->roles, &attempt->item, false, &validation, err))
        return false;
    if (validation.valid &&
        !(is_counted ? instrumented_run(&worker->covered, &attempt->item,
                                        worker->roles->problem->limits.time, err)
                     : tester_try(&worker->tester, attempt, err)))
        return false;
    if (validation.valid)
        *steps = !is_counted ? cost_of(worker, &attempt->outcome)
                 : worker->covered.trial.runner.facts.stop
                     ? INFINITY
                     : (double)instrumented_steps(&worker->covered);
    return true;
}

/* Level steps are taken too, to cross plateaus. */
static bool climb(SlowWorker *worker, int64_t job, Attempt *best, int64_t *inputs, Error *err)
{
    AUTO(Attempt) next = {.item = {.settings = best->item.settings, .lacks_answer = true}};
    int64_t stop = MIN(worker->deadline, clock_now() + PROBE_TIME);
    double height, steps;
    KitRandom random;

    kit_seed(&random, (uint64_t)worker->options->seed, (uint64_t)job);
    if (!count_steps(worker, best, &height, err))
        return false;
    for (; *inputs < CLIMB_STEPS && !isinf(height) && clock_now() < stop; ++*inputs) {
        blob_copy(&next.item.input, &best->item.input);
        if (!editor_vary(worker->roles, &next.item.input, &random, NULL, err) ||
            !count_steps(worker, &next, &steps, err))
            return false;
        if (steps >= height) {
            height = steps;
            blob_swap(&best->item.input, &next.item.input);
        }
    }
    return true;
}

/* Leaves the attempt without a verdict unless it fails. */
static bool sweep(SlowWorker *worker, int64_t job, Attempt *attempt, SlowReply *reply, Error *err)
{
    int64_t stop = clock_now() + PROBE_TIME;

    for (int64_t i = job * SWEPT; i < (job + 1) * SWEPT && clock_now() < stop; i++) {
        Recipe recipe = mix_recipe(worker->mix, i);
        if (recipe.size > LARGEST_SWEPT)
            continue;
        recipe.settings = worker->options->settings;
        reply->swept = i;
        reply->inputs++;
        if (!roles_generate(worker->roles, &recipe, &attempt->item.input, err) ||
            !tester_try(&worker->tester, attempt, err))
            return false;
        if (verdict_fails(attempt->outcome.verdict))
            return true;
    }
    attempt->outcome.verdict = VERDICT_NONE;
    return true;
}

static bool run(SlowWorker *worker, const SlowJob *job, Str input, SlowReply *reply,
                Attempt *attempt, Error *err)
{
    Recipe recipe = lead_recipe(&job->lead);
    AUTO(Validation) validation = {0};
    AUTO(Text) path = slow_input_path(worker->roles, job->number);

    blob_set(&attempt->item.input, input);
    if (!(job->kind == JOB_SWEEP ? sweep(worker, job->number, attempt, reply, err)
          : job->kind == JOB_CLIMB
              ? climb(worker, job->number, attempt, &reply->inputs, err)
              : case_make(worker->roles, &recipe,
                          problem_draws(worker->roles->problem) ? 0 : MAKE_VALIDATE, &attempt->item,
                          &validation, err)))
        return false;
    if (job->kind == JOB_SWEEP && attempt->outcome.verdict == VERDICT_NONE)
        return true;
    /* Another generator's recipe may be valid only under other settings. */
    if (job->kind == JOB_RUN && !problem_draws(worker->roles->problem) && !validation.valid)
        return true;
    if (!worker->roles->problem->kind->has_output &&
        !roles_solve(worker->roles, &attempt->item, err))
        return false;
    if (!tester_confirm(&worker->tester, attempt, err))
        return false;
    reply->outcome = attempt->outcome;
    reply->value = cost_of(worker, &attempt->outcome);
    /* A climb has counted steps, which a noisy clock may not show yet. */
    reply->is_worst = reply->value > job->worst * (job->kind == JOB_CLIMB ? 0.8 : 1);
    unlink(path);
    return !reply->is_worst || blob_save(&attempt->item.input, AT_FDCWD, path, err);
}

bool slow_job_run(SlowWorker *worker, const SlowJob *job, Str input, SlowReply *reply, Buf *message,
                  Error *err)
{
    AUTO(Attempt) attempt = {.item = {.settings = worker->options->settings, .lacks_answer = true}};

    *reply = (SlowReply){
        .inputs = 1, .has_coverage = job->kind != JOB_PROBE || instrumented_open(&worker->covered)};
    int64_t started = clock_now();
    if (job->kind == JOB_PROBE
            ? reply->has_coverage && !probe(worker, &job->lead, &reply->value, err)
            : !run(worker, job, input, reply, &attempt, err))
        return false;
    reply->time = clock_now() - started;
    buf_append(message, buf_view(&attempt.message));
    return true;
}
