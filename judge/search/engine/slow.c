/* A lead is a recipe at the limits. Four lanes share the time:
 *
 * - The plan's shapes, killers first, and then new leads, which change one shape of a costly one.
 * - The most promising leads. A probe counts a lead's steps at two small sizes and scales that up,
 *   so it rates many leads in the time of one run.
 * - Small inputs, for loops that never end.
 * - A climb from the worst input, if that is small.
 *
 * Each worker keeps its own leads. */
#include "search/engine/slow.h"

#include "description/generate/shapes/shapes.h"
#include "generate/plan.h"
#include "search/engine/climb.h"
#include "search/engine/editor.h"
#include "search/engine/failure.h"
#include "search/engine/growth.h"

#include <math.h>

typedef enum { BY_COST, BY_ESTIMATE } Merit;

typedef struct {
    KeptRecipe recipe;
    double merits[2]; /* 0 until known. */
    bool is_run, is_probed;
} Lead;

typedef struct {
    const SlowOptions *options;
    Search search;
    Failure failure;
    Stream stream;
    Instrumented covered;
    Climb climb;
    Score climbed_from;

    KitRandom random;
    ARRAY(Lead) leads; /* The plan's come first. */
    size_t planned;
    Lead *running;
    int64_t probing_time, running_time, run_started;
} Slow;

/* The best of a few that are drawn at random, or the worst. */
static Lead *pick_lead(Slow *slow, Merit merit, bool wants_best)
{
    Lead *chosen = NULL;

    for (size_t i = 0; i < MAX(slow->leads.count / LEADS_FOR_EACH_RIVAL, 2) + 2; i++) {
        Lead *lead = &slow->leads.items[kit_between(&slow->random, 0, (int)slow->leads.count - 1)];
        if (!chosen || (lead->merits[merit] > chosen->merits[merit]) == wants_best)
            chosen = lead;
    }
    return chosen;
}

static Lead *add_lead(Slow *slow, Recipe recipe, Merit merit)
{
    recipe.size = 100;
    recipe.settings = slow->stream.mix.settings;
    Lead lead = {.recipe = recipe_keep(recipe)};
    if (slow->leads.count < MOST_LEADS + slow->planned) {
        PUSH(&slow->leads, lead);
        return &slow->leads.items[slow->leads.count - 1];
    }
    Lead *replaced = pick_lead(slow, merit, false);
    *replaced = lead;
    return replaced;
}

static Lead *new_lead(Slow *slow, Merit merit)
{
    const Problem *problem = slow->search.oracle->problem;
    bool is_fresh = !slow->leads.count || kit_chance(&slow->random, 30);
    Recipe recipe = is_fresh ? stream_recipe(&slow->stream, kit_between(&slow->random, 0, KIB))
                             : recipe_kept(&pick_lead(slow, merit, true)->recipe);
    AUTO(Text) family = NULL;

    recipe.seed = kit_next(&slow->random) & SEED_MASK;
    for (int changes = kit_between(&slow->random, 0, is_fresh ? 4 : 2);
         problem_draws(problem) && changes--;) {
        AUTO(Text) before = family;
        recipe.family = family = family_vary(problem->described, recipe.family, &slow->random);
    }
    return add_lead(slow, recipe, merit);
}

static bool follow(Slow *slow, Lead *lead, Evaluation *made, Error *err)
{
    lead->is_run = true;
    slow->running = lead;
    return input_from_recipe(slow->search.oracle, recipe_kept(&lead->recipe), made, err);
}

static bool make_shape(void *context, int64_t index, Evaluation *made, Error *err)
{
    Slow *slow = context;
    bool is_planned = (size_t)index < slow->planned && !slow->leads.items[index].is_run;

    kit_seed(&slow->random, (uint64_t)slow->options->seed, 2 * (uint64_t)index + 1);
    slow->run_started = 0;
    return follow(slow, is_planned ? &slow->leads.items[index] : new_lead(slow, BY_COST), made,
                  err);
}

static bool probe_a_lead(Slow *slow, Error *err)
{
    int64_t largest = slow->search.oracle->problem->described->largest,
            reach = MIN(PROBE_REACH, largest / 4);
    size_t next = 0;
    double small, large;

    while (next < slow->planned && slow->leads.items[next].is_probed)
        next++;
    Lead *lead = next < slow->planned ? &slow->leads.items[next] : new_lead(slow, BY_ESTIMATE);
    lead->is_probed = true;
    if (!steps_at(slow->search.oracle, &slow->covered, recipe_kept(&lead->recipe), reach / 4,
                  PROBE_TIME, &small, err) ||
        !steps_at(slow->search.oracle, &slow->covered, recipe_kept(&lead->recipe), reach,
                  PROBE_TIME, &large, err))
        return false;
    double exponent = fmin(fmax(log((large + 1) / (small + 1)) / log(4), 1), 3);
    lead->merits[BY_ESTIMATE] = 1 + large * pow((double)largest / (double)reach, exponent);
    return true;
}

static bool make_promising(void *context, int64_t index, Evaluation *made, Error *err)
{
    Slow *slow = context;
    const Budget *budget = &slow->search.budget;
    Lead *best = NULL;

    if (!instrumented_open(&slow->covered))
        return true;
    kit_seed(&slow->random, (uint64_t)slow->options->seed, 2 * (uint64_t)index + 2);
    do {
        int64_t started = budget->now();
        if (!probe_a_lead(slow, err))
            return false;
        slow->probing_time += budget->now() - started;
    } while (4 * slow->probing_time < 3 * slow->running_time && !budget_is_spent(*budget));
    FOR_EACH (lead, &slow->leads)
        if (!lead->is_run && (!best || lead->merits[BY_ESTIMATE] > best->merits[BY_ESTIMATE]))
            best = lead;
    slow->run_started = budget->now();
    return follow(slow, best ? best : new_lead(slow, BY_COST), made, err);
}

static bool make_small(void *context, int64_t index, Evaluation *made, Error *err)
{
    Slow *slow = context;
    Recipe recipe = stream_recipe(&slow->stream, index);

    recipe.size = MIN(recipe.size, LARGEST_SWEPT);
    return input_from_recipe(slow->search.oracle, recipe, made, err);
}

static bool measure(Slow *slow, Subject *subject, RunKind kind, Evaluation *evaluation, Score *cost,
                    Error *err)
{
    const Outcome *outcome = &evaluation->run.outcome;
    Oracle *oracle = slow->search.oracle;

    if ((!oracle->problem->kind->has_output && !oracle_solve(oracle, evaluation, err)) ||
        !subject_try(subject, kind, evaluation, err))
        return false;
    *cost = 1 + (slow->options->for_memory ? outcome->memory_kib : outcome->cpu);
    *cost = verdict_fails(outcome->verdict) ? INFINITY : *cost;
    return true;
}

static bool score_cost(void *context, Evaluation *evaluation, Score *cost, Error *err)
{
    Slow *slow = context;

    return measure(slow, slow->failure.subject, RUN_ORDINARY, evaluation, cost, err);
}

static bool watch_lead(void *context, Evaluation *evaluation, Score *cost, Error *err)
{
    Slow *slow = context;

    if (!score_cost(slow, evaluation, cost, err))
        return false;
    slow->running->merits[BY_COST] = (double)*cost;
    slow->running_time += slow->run_started ? slow->search.budget.now() - slow->run_started : 0;
    return true;
}

/* Steps show a gain that a noisy clock does not. */
static bool score_steps(void *context, Evaluation *evaluation, Score *steps, Error *err)
{
    Slow *slow = context;

    if (!instrumented_open(&slow->covered)) {
        /* In place, what a run costs depends on the runs before it. */
        Host *host = slow->search.oracle->roles->host;
        Haste usual = host_set_haste(host, HASTE_FORKED);
        bool measured = measure(slow, slow->failure.subject, RUN_QUICK, evaluation, steps, err);
        host_set_haste(host, usual);
        return measured;
    }
    if (!instrumented_run(&slow->covered, &evaluation->item, slow->covered.limits.time, err))
        return false;
    *steps = slow->covered.trial.runner.facts.stop ? INFINITY
                                                   : (Score)instrumented_steps(&slow->covered);
    return true;
}

/* From the worst input, if that is news; else it goes on from its last summit. */
static bool start_climb(void *context, int64_t index, Evaluation *start, Error *err)
{
    Slow *slow = context;
    const Goal *worst = slow->search.goals.items;

    (void)index;
    (void)err;
    if (worst->best.item.input.size > LARGEST_CLIMBED)
        start->standing = INPUT_NONE;
    else if (worst->score > slow->climbed_from)
        evaluation_copy(start, &worst->best);
    slow->climbed_from = worst->score;
    return true;
}

/* The time may not do for all of them, so the killers come first. */
static void add_planned_leads(Slow *slow)
{
    const Problem *problem = slow->search.oracle->problem;

    for (Menace menace = 0; menace < MENACE_COUNT; menace++)
        FOR_EACH (entry, &slow->stream.mix.entries) {
            Recipe recipe = {0};
            recipe_follow(&recipe, *entry);
            if ((problem->described && (*entry)->size.high != 100) ||
                menace != (problem_draws(problem) ? family_menace(problem->described, recipe.family)
                                                  : MENACE_ORDINARY))
                continue;
            recipe.seed = kit_next(&slow->random) & SEED_MASK;
            slow->planned++;
            add_lead(slow, recipe, BY_COST);
        }
}

static void add_lanes(Slow *slow)
{
    Search *search = &slow->search;
    const Problem *problem = search->oracle->problem;
    const Objective of_leads = {watch_lead, .context = slow};

    add_planned_leads(slow);
    PUSH(&search->lanes, (Lane){{make_shape, slow}, SHAPES_SHARE, .watch = of_leads});
    if (problem_draws(problem) && problem->kind->has_output && !search->count)
        PUSH(&search->lanes, (Lane){{make_small, slow},
                                    SWEEP_SHARE,
                                    failure_objective(&slow->failure),
                                    .head_start = 1});
    if (problem_draws(problem) && problem->described->largest >= LEAST_PROBED &&
        slow->covered.source)
        PUSH(&search->lanes,
             (Lane){{make_promising, slow}, PROMISING_SHARE, of_leads, .head_start = 1});
    if (oracle_edits(search->oracle) && slow->options->source)
        PUSH(&search->lanes, climb_lane(&slow->climb, COST_CLIMB_SHARE, 1));
}

static void leave(void *context)
{
    Slow *slow = context;

    subject_close(slow->failure.subject);
    instrumented_close(&slow->covered);
}

bool slow_search(Oracle *oracle, Subject *subject, const SlowOptions *options, Evidence *evidence,
                 Evaluation *worst, Error *err)
{
    Slow slow = {
        options,
        {oracle, options->budget, options->count, .leave = leave, .context = &slow,
         .evidence = evidence},
        {oracle, subject, ANY_FAILURE, .ignores_answers = oracle->problem->kind->has_output},
        .stream.has_fixed_settings = true,
        .covered = instrumented_of(oracle->roles, options->for_memory ? NULL : options->source,
                                   BUILD_COVERAGE, oracle->problem->limits),
        .climb = {&slow.search,
                  {start_climb, &slow},
                  {score_steps, .context = &slow},
                  COST_CLIMB_STEPS,
                  .seed = options->seed}};

    slow.search.goals_sought = 1;
    slow.search.stop = failure_objective(&slow.failure);
    PUSH(&slow.search.goals, (Goal){{score_cost, .context = &slow}, .enough = INFINITY});
    kit_seed(&slow.random, (uint64_t)options->seed, 0);
    bool ran = stream_open(&slow.stream, oracle, options->seed, err);
    if (ran)
        add_lanes(&slow);
    ran = ran && search_run(&slow.search, err);
    if (ran && !slow.search.has_finding && !options->for_memory) {
        evidence->shapes = (int64_t)slow.planned;
        evidence->untried_shapes = MAX(evidence->shapes - slow.search.lanes.items[0].made, 0);
    }
    evaluation_swap(worst, slow.search.has_finding ? &slow.search.finding
                                                   : &slow.search.goals.items[0].best);
    search_free(&slow.search);
    stream_close(&slow.stream);
    climb_free(&slow.climb);
    free(slow.leads.items);
    return ran;
}

/* Several programs at once */

typedef struct {
    Slow *slow;
    Subject *subject;
} Timed;

typedef ARRAY(Timed) AllTimed;

/* A lead is as good as the largest part of a limit that any of them needs for it. */
static bool score_one_of_several(void *context, Evaluation *evaluation, Score *cost, Error *err)
{
    const Timed *timed = context;
    Subject *subject = timed->subject;
    Lead *lead = evaluation->position ? timed->slow->running : NULL;

    if (!measure(timed->slow, subject, RUN_ORDINARY, evaluation, cost, err))
        return false;
    double limit = (double)limits_for(subject->limits, subject->program->language).time;
    if (lead)
        lead->merits[BY_COST] = fmax(lead->merits[BY_COST], fmin((double)*cost / limit, 1));
    return true;
}

static bool recall_a_worst(void *context, int64_t index, Evaluation *made, Error *err)
{
    const Search *search = context;
    const Goal *goal = &search->goals.items[(size_t)index % search->goals.count];

    (void)err;
    if (goal->best.standing)
        evaluation_copy(made, &goal->best);
    return true;
}

static void leave_several(void *context)
{
    FOR_EACH (timed, (AllTimed *)context)
        subject_close(timed->subject);
}

bool slow_search_several(NewInputs *inputs, const Subjects *subjects, const SlowOptions *options,
                         Evidence *evidence, Evaluations *worst, Error *err)
{
    Oracle *oracle = inputs->oracle;
    AllTimed all = {0};
    Slow slow = {options,
                 {oracle, options->budget, options->count, .goals_sought = subjects->count,
                  .leave = leave_several, .context = &all, .evidence = evidence},
                 .stream.has_fixed_settings = true};
    bool generates = problem_generates(oracle->problem);
    bool ran = !generates || stream_open(&slow.stream, oracle, options->seed, err);

    FOR_EACH (subject, subjects)
        PUSH(&all, (Timed){&slow, *subject});
    FOR_EACH (timed, &all)
        PUSH(&slow.search.goals,
             (Goal){{score_one_of_several, .context = timed}, .enough = INFINITY});
    kit_seed(&slow.random, (uint64_t)options->seed, 0);
    if (ran && generates) {
        add_planned_leads(&slow);
        PUSH(&slow.search.lanes, (Lane){{make_shape, &slow}, .share = 2 * NEW_INPUTS_SHARE});
    }
    inputs->parents = (InputSource){recall_a_worst, &slow.search};
    new_inputs_add_lanes(inputs, &slow.search);
    ran = ran && search_run(&slow.search, err);
    inputs->parents = (InputSource){0};
    FOR_EACH (goal, &slow.search.goals)
        evaluations_add(worst, &goal->best);
    search_free(&slow.search);
    stream_close(&slow.stream);
    free(slow.leads.items);
    free(all.items);
    return ran;
}
