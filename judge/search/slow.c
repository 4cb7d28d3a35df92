#include "search/slow.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/wire.h"
#include "description/generate/shapes.h"
#include "generate/make_case.h"
#include "generate/mix.h"
#include "generate/plan.h"
#include "problem/request.h"
#include "search/editor.h"
#include "search/growth.h"
#include "search/instrumented.h"

/* Four kinds of job share the time. A run tries a recipe at the limits: the plan's shapes first,
 * then the most promising ones. A probe counts the program's steps on a recipe at two small sizes,
 * which is cheap, and scales that up to an estimate. New recipes change one shape of the best so
 * far. Where the worst input is small, a climb edits the input itself and keeps each edit that adds
 * steps. A sweep runs many small inputs, for loops that never end. */
enum {
    MOST_LEADS = 300,
    BEST_FEW = 6,
    LARGEST_CLIMBED = 16 * KIB,
    CLIMB_STEPS = 60,
    LEAST_PROBED = 200,
    PROBE_REACH = 4000,
    SWEPT = 1000,
    LARGEST_SWEPT = 30
};
#define PROBE_TIME (400 * MILLISECOND)

typedef enum { JOB_RUN, JOB_PROBE, JOB_CLIMB, JOB_SWEEP, JOB_KINDS } JobKind;

typedef struct {
    Recipe recipe; /* Its family is in `family`. */
    char family[160];
    double estimate, cost; /* 0 until known. */
    bool is_run, is_probed;
} Lead;

typedef struct {
    JobKind kind;
    size_t slot;
    Lead lead;
    int64_t number;
    double worst;
} Job;

typedef struct {
    double value; /* An estimate or a cost. */
    int64_t time, inputs;
    int64_t swept;               /* The number of a sweep's last recipe. */
    bool has_coverage, is_worst; /* Then the input is in a file. */
    Outcome outcome;
} Reply;

typedef struct {
    Roles *roles;
    const SlowOptions *options;
    SlowResult *result;
    Mix mix;
    KitRandom random;
    ARRAY(Lead) leads;
    size_t planned;
    Lead worst;
    int64_t deadline, jobs, spent[JOB_KINDS], runs;
    bool has_coverage;
    Tester tester; /* These two are a worker's. */
    Instrumented covered;
} Search;

static Lead lead_of(Recipe recipe)
{
    Lead lead = {.recipe = recipe};

    snprintf(lead.family, sizeof lead.family, "%s", recipe.family ? recipe.family : "");
    return lead;
}

static Recipe recipe_of(const Lead *lead)
{
    Recipe recipe = lead->recipe;

    recipe.family = *lead->family ? lead->family : NULL;
    return recipe;
}

static double cost_of(const Search *search, const Outcome *outcome)
{
    return verdict_fails(outcome->verdict)
               ? INFINITY
               : 1 + (double)(search->options->for_memory ? outcome->memory_kib : outcome->cpu);
}

static char *worst_path(const Search *search, int64_t job)
{
    return text_format("%s/slow-%" PRId64, search->roles->host->cache.temporary, job);
}

static bool probe(Search *search, const Lead *lead, double *estimate, Error *err)
{
    int64_t largest = search->roles->problem->described->largest,
            reach = MIN(PROBE_REACH, largest / 4);
    double small, large;

    if (!steps_at(&search->covered, recipe_of(lead), reach / 4, PROBE_TIME, &small, err) ||
        !steps_at(&search->covered, recipe_of(lead), reach, PROBE_TIME, &large, err))
        return false;
    double exponent = log((large + 1) / (small + 1)) / log(4);
    *estimate = isinf(large)
                    ? large
                    : 1 + large * pow((double)largest / (double)reach, fmin(fmax(exponent, 1), 3));
    return true;
}

static bool count_steps(Search *search, Attempt *attempt, double *steps, Error *err)
{
    AUTO(Validation) validation = {0};
    bool is_counted = !search->options->is_plain && !search->options->for_memory &&
                      instrumented_open(&search->covered);

    *steps = 0;
    if (!roles_validate(search->roles, &attempt->item, false, &validation, err))
        return false;
    if (validation.valid &&
        !(is_counted ? instrumented_run(&search->covered, &attempt->item,
                                        search->roles->problem->limits.time, err)
                     : tester_try(&search->tester, attempt, err)))
        return false;
    if (validation.valid)
        *steps = !is_counted ? cost_of(search, &attempt->outcome)
                 : search->covered.trial.runner.facts.stop
                     ? INFINITY
                     : (double)instrumented_steps(&search->covered);
    return true;
}

/* Level steps are taken too, to cross plateaus. */
static bool climb(Search *search, int64_t job, Attempt *best, int64_t *inputs, Error *err)
{
    AUTO(Attempt) next = {.item = {.settings = best->item.settings, .lacks_answer = true}};
    int64_t stop = MIN(search->deadline, clock_now() + PROBE_TIME);
    double height, steps;
    KitRandom random;

    kit_seed(&random, (uint64_t)search->options->seed, (uint64_t)job);
    if (!count_steps(search, best, &height, err))
        return false;
    for (; *inputs < CLIMB_STEPS && !isinf(height) && clock_now() < stop; ++*inputs) {
        blob_copy(&next.item.input, &best->item.input);
        if (!editor_vary(search->roles, &next.item.input, &random, NULL, err) ||
            !count_steps(search, &next, &steps, err))
            return false;
        if (steps >= height) {
            height = steps;
            blob_swap(&best->item.input, &next.item.input);
        }
    }
    return true;
}

/* Leaves the attempt without a verdict unless it fails. */
static bool sweep(Search *search, int64_t job, Attempt *attempt, Reply *reply, Error *err)
{
    int64_t stop = clock_now() + PROBE_TIME;

    for (int64_t i = job * SWEPT; i < (job + 1) * SWEPT && clock_now() < stop; i++) {
        Recipe recipe = mix_recipe(&search->mix, i);
        if (recipe.size > LARGEST_SWEPT)
            continue;
        recipe.settings = search->options->settings;
        reply->swept = i;
        reply->inputs++;
        if (!roles_generate(search->roles, &recipe, &attempt->item.input, err) ||
            !tester_try(&search->tester, attempt, err))
            return false;
        if (verdict_fails(attempt->outcome.verdict))
            return true;
    }
    attempt->outcome.verdict = VERDICT_NONE;
    return true;
}

static bool run(Search *search, const Job *job, Str input, Reply *reply, Attempt *attempt,
                Error *err)
{
    Recipe recipe = recipe_of(&job->lead);
    AUTO(Validation) validation = {0};
    AUTO(Text) path = worst_path(search, job->number);

    blob_set(&attempt->item.input, input);
    if (!(job->kind == JOB_SWEEP ? sweep(search, job->number, attempt, reply, err)
          : job->kind == JOB_CLIMB
              ? climb(search, job->number, attempt, &reply->inputs, err)
              : case_make(search->roles, &recipe,
                          problem_draws(search->roles->problem) ? 0 : MAKE_VALIDATE, &attempt->item,
                          &validation, err)))
        return false;
    if (job->kind == JOB_SWEEP && attempt->outcome.verdict == VERDICT_NONE)
        return true;
    /* Another generator's recipe may be valid only under other settings. */
    if (job->kind == JOB_RUN && !problem_draws(search->roles->problem) && !validation.valid)
        return true;
    if (!search->roles->problem->kind->has_output &&
        !roles_solve(search->roles, &attempt->item, err))
        return false;
    if (!tester_confirm(&search->tester, attempt, err))
        return false;
    reply->outcome = attempt->outcome;
    reply->value = cost_of(search, &attempt->outcome);
    /* A climb has counted steps, which a noisy clock may not show yet. */
    reply->is_worst = reply->value > job->worst * (job->kind == JOB_CLIMB ? 0.8 : 1);
    unlink(path);
    return !reply->is_worst || blob_save(&attempt->item.input, AT_FDCWD, path, err);
}

static bool work(void *context, Str message, Buf *result, Error *err)
{
    Search *search = context;
    AUTO(Attempt) attempt = {.item = {.settings = search->options->settings, .lacks_answer = true}};
    Reply reply = {.inputs = 1, .has_coverage = true};
    Job job;

    WIRE_GET(&message, job);
    if (job.kind == JOB_PROBE)
        reply.has_coverage = instrumented_open(&search->covered);
    int64_t started = clock_now();
    if (job.kind == JOB_PROBE ? reply.has_coverage && !probe(search, &job.lead, &reply.value, err)
                              : !run(search, &job, message, &reply, &attempt, err))
        return false;
    reply.time = clock_now() - started;
    WIRE_PUT(result, reply);
    buf_append(result, buf_view(&attempt.message));
    return true;
}

static double merit(const Lead *lead, bool by_estimate)
{
    return by_estimate ? lead->estimate : lead->cost;
}

/* One of the best few, or the worst that has been measured. */
static Lead *pick_lead(Search *search, bool by_estimate, bool wants_best)
{
    Lead *chosen = NULL;

    for (size_t i = 0; i < MAX(search->leads.count / BEST_FEW, 2) + 2; i++) {
        Lead *lead =
            &search->leads.items[kit_between(&search->random, 0, (int)search->leads.count - 1)];
        if (!chosen || (merit(lead, by_estimate) > merit(chosen, by_estimate)) == wants_best)
            chosen = lead;
    }
    return chosen;
}

static Lead *add_lead(Search *search, Recipe recipe)
{
    Lead lead = lead_of(recipe);

    lead.recipe.size = 100;
    lead.recipe.settings = search->options->settings;
    if (search->leads.count < MOST_LEADS + search->planned) {
        PUSH(&search->leads, lead);
        return &search->leads.items[search->leads.count - 1];
    }
    Lead *slot = pick_lead(search, search->has_coverage, false);
    *slot = lead;
    return slot;
}

static Lead *new_lead(Search *search, bool by_estimate)
{
    bool is_fresh = !search->leads.count || kit_chance(&search->random, 30);
    Lead parent = is_fresh ? (Lead){.family = ""} : *pick_lead(search, by_estimate, true);
    Recipe recipe = is_fresh ? mix_recipe(&search->mix, search->jobs) : recipe_of(&parent);
    AUTO(Text) family = NULL;

    if (!is_fresh)
        recipe.seed = kit_next(&search->random) & SEED_MASK;
    for (int changes = kit_between(&search->random, 0, is_fresh ? 4 : 2);
         problem_draws(search->roles->problem) && changes--;) {
        AUTO(Text) before = family;
        recipe.family = family =
            family_vary(search->roles->problem->described, recipe.family, &search->random);
    }
    return add_lead(search, recipe);
}

static Lead *next_lead(Search *search, JobKind kind)
{
    Lead *planned = NULL, *promising = NULL;

    FOR_EACH (lead, &search->leads) {
        if (!planned && lead < search->leads.items + search->planned &&
            !(kind == JOB_RUN ? lead->is_run : lead->is_probed))
            planned = lead;
        if (kind == JOB_RUN && !lead->is_run &&
            lead->estimate > (promising ? promising->estimate : 0))
            promising = lead;
    }
    if (promising && search->runs++ % 3 != 2)
        return promising;
    return planned ? planned : new_lead(search, kind == JOB_PROBE);
}

static bool next_job(void *context, int worker, Buf *message)
{
    Search *search = context;
    const Blob *worst = &search->result->worst.item.input;
    const Problem *problem = search->roles->problem;
    Job job = {JOB_RUN, .number = search->jobs++, .worst = search->worst.cost};

    if (isinf(search->worst.cost) || (job.number && clock_now() >= search->deadline) ||
        (search->options->count && search->result->inputs >= search->options->count))
        return false;
    /* One worker keeps to runs, while another may be compiling. */
    if ((worker || search->roles->host->jobs == 1) && search->spent[JOB_RUN]) {
        if (problem_draws(problem) && problem->kind->has_output && !search->options->count &&
            search->spent[JOB_SWEEP] < search->spent[JOB_RUN] / 8)
            job.kind = JOB_SWEEP;
        else if (search->has_coverage && problem_draws(problem) &&
                 problem->described->largest >= LEAST_PROBED &&
                 search->spent[JOB_PROBE] < search->spent[JOB_RUN] / 2)
            job.kind = JOB_PROBE;
        else if (problem_edits(problem) && !search->options->is_plain && search->worst.cost > 0 &&
                 worst->size <= LARGEST_CLIMBED &&
                 search->spent[JOB_CLIMB] < search->spent[JOB_RUN])
            job.kind = JOB_CLIMB;
    }
    Lead *lead = job.kind >= JOB_CLIMB ? &search->worst : next_lead(search, job.kind);
    *(job.kind == JOB_PROBE ? &lead->is_probed : &lead->is_run) = true;
    job.slot = job.kind >= JOB_CLIMB ? 0 : (size_t)(lead - search->leads.items);
    job.lead = *lead;
    WIRE_PUT(message, job);
    buf_append(message, job.kind == JOB_CLIMB ? blob_head(worst) : str(""));
    return true;
}

static void take_reply(void *context, Str message, Str text)
{
    Search *search = context;
    SlowResult *result = search->result;
    AUTO(Blob) input = {0};
    Error lost;
    Reply reply;
    Job job;

    WIRE_GET(&message, job);
    WIRE_GET(&text, reply);
    Lead *lead = &search->leads.items[job.slot];
    if (job.kind == JOB_SWEEP)
        job.lead = lead_of(mix_recipe(&search->mix, reply.swept));
    if (job.kind < JOB_CLIMB && lead->recipe.seed == job.lead.recipe.seed)
        *(job.kind == JOB_PROBE ? &lead->estimate : &lead->cost) = reply.value;
    search->spent[job.kind] += reply.time + 1;
    search->has_coverage &= reply.has_coverage;
    result->inputs += reply.inputs;
    search->roles->host->observer->progress("Searching", (size_t)result->inputs, 0);
    AUTO(Text) path = worst_path(search, job.number);
    if (reply.is_worst && !isinf(search->worst.cost) &&
        (reply.value > search->worst.cost || job.worst == search->worst.cost) &&
        blob_load(&input, path, &lost)) {
        Recipe recipe = recipe_of(&job.lead);
        AUTO(Text) made = recipe_describe(&recipe);
        blob_swap(&result->worst.item.input, &input);
        search->worst = job.lead;
        search->worst.cost = reply.value;
        result->worst.outcome = reply.outcome;
        buf_set(&result->worst.message, text);
        text_free(&result->origin);
        result->origin = text_format("%s%s", job.kind == JOB_CLIMB ? "edits of " : "", made);
    }
    unlink(path);
}

static bool is_over(void *context)
{
    const Search *search = context;

    return isinf(search->worst.cost) ||
           (search->worst.cost > 0 &&
            clock_now() - search->deadline > 3 * search->roles->problem->limits.time);
}

static void leave(void *context)
{
    Search *search = context;

    tester_close(&search->tester);
    instrumented_close(&search->covered);
}

static void add_planned(Search *search)
{
    FOR_EACH (entry, &search->mix.entries)
        if (!search->roles->problem->described || (*entry)->size.high == 100) {
            search->planned++;
            add_lead(search, (Recipe){(*entry)->family, kit_next(&search->random) & SEED_MASK,
                                      .arguments = (*entry)->arguments, .line = *entry});
        }
}

bool slow_search(Roles *roles, const Program *program, const Source *source,
                 const SlowOptions *options, SlowResult *result, Error *err)
{
    int64_t started = clock_now();
    Search search = {roles,
                     options,
                     result,
                     .deadline = options->time ? started + options->time : INT64_MAX,
                     .has_coverage = !options->is_plain && !options->for_memory,
                     .covered = instrumented_of(roles, options->is_plain ? NULL : source,
                                                BUILD_COVERAGE, roles->problem->limits)};

    result->worst.item = (Case){.settings = options->settings, .lacks_answer = true};
    kit_seed(&search.random, (uint64_t)options->seed, 0);
    tester_init(&search.tester, roles, program, roles->problem->limits);
    bool ran = mix_open(&search.mix, roles, options->seed, err);
    if (ran)
        add_planned(&search);
    ran = ran && roles_pool(roles,
                            (PoolPlan){&search, next_job, .work = work, .done = take_reply,
                                       .enough = is_over, .leave = leave},
                            err);
    result->time = clock_now() - started;
    if (ran && !result->origin)
        ran = error_judge(err, "the generator made no valid input");
    if (ran && options->with_growth && search.worst.recipe.size == 100 &&
        !text_starts_with(result->origin, "edits"))
        ran = growth_measure(&search.covered, &search.tester, recipe_of(&search.worst),
                             &result->growth, err);
    leave(&search);
    mix_free(&search.mix);
    free(search.leads.items);
    return ran;
}

void slow_result_free(SlowResult *result)
{
    attempt_free(&result->worst);
    text_free(&result->origin);
}
