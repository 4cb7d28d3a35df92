#include "search/slow.h"

#include "base/clock.h"
#include "base/wire.h"
#include "description/generate/shapes.h"
#include "generate/mix.h"
#include "generate/plan.h"
#include "problem/request.h"
#include "search/editor.h"
#include "search/growth.h"
#include "search/slow_job.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

/* Four kinds of job share the time. Runs try the plan's shapes first, then the most promising ones.
 * New recipes change one shape of the best so far. */
enum { MOST_LEADS = 300, BEST_FEW = 6, LARGEST_CLIMBED = 16 * KIB, LEAST_PROBED = 200 };

typedef struct {
    Roles *roles;
    const SlowOptions *options;
    SlowResult *result;
    Mix mix;
    KitRandom random;
    ARRAY(Lead) leads;
    size_t planned;
    Lead worst;
    int64_t jobs, spent[JOB_KINDS], runs;
    bool has_coverage;
    SlowWorker worker;
} Search;

static bool work(void *context, Str message, Buf *result, Error *err)
{
    Search *search = context;
    AUTO(Buf) reason = {0};
    SlowReply reply;
    SlowJob job;

    WIRE_GET(&message, job);
    if (!slow_job_run(&search->worker, &job, message, &reply, &reason, err))
        return false;
    WIRE_PUT(result, reply);
    buf_append(result, buf_view(&reason));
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
    Recipe recipe = is_fresh ? mix_recipe(&search->mix, search->jobs) : lead_recipe(&parent);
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

static Lead *next_lead(Search *search, SlowJobKind kind)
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
    SlowJob job = {JOB_RUN, .number = search->jobs++, .worst = search->worst.cost};

    if (isinf(search->worst.cost) || (job.number && clock_now() >= search->worker.deadline) ||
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
    SlowReply reply;
    SlowJob job;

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
    AUTO(Text) path = slow_input_path(search->roles, job.number);
    if (reply.is_worst && !isinf(search->worst.cost) &&
        (reply.value > search->worst.cost || job.worst == search->worst.cost) &&
        blob_load(&input, path, &lost)) {
        Recipe recipe = lead_recipe(&job.lead);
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
            clock_now() - search->worker.deadline > 3 * search->roles->problem->limits.time);
}

static void leave(void *context)
{
    Search *search = context;

    tester_close(&search->worker.tester);
    instrumented_close(&search->worker.covered);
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
    Search search = {
        roles, options, result, .has_coverage = !options->is_plain && !options->for_memory,
        .worker = {roles, options, &search.mix,
                   .deadline = options->time ? started + options->time : INT64_MAX,
                   .covered = instrumented_of(roles, options->is_plain ? NULL : source,
                                              BUILD_COVERAGE, roles->problem->limits)}};

    result->worst.item = (Case){.settings = options->settings, .lacks_answer = true};
    kit_seed(&search.random, (uint64_t)options->seed, 0);
    tester_init(&search.worker.tester, roles, program, roles->problem->limits);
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
        ran = growth_measure(&search.worker.covered, &search.worker.tester,
                             lead_recipe(&search.worst), &result->growth, err);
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
