#include "search/debug/footing.h"

#include "base/clock.h"

/* An edited run may take so many times the steps and the time of the unedited one, and these. */
enum { SLOWDOWN = 20, SPARE_STEPS = 5000 };
#define SPARE_TIME (20 * MILLISECOND)
/* Where steps are quick, it may also take as many as fit in this time. */
#define TIME_IN_STEPS MILLISECOND
enum { STEPS_TO_TIME = 1000, USUAL_STEPS_A_MICROSECOND = 20 };
/* What a run has on top of that if it is waited for. */
enum { PATIENT_STEPS = 20000000 };
#define PATIENT_TIME (200 * MILLISECOND)
/* A witness is slow if it takes so many times as long as the quickest failing one. */
enum { SLOW_FACTOR = 4 };
#define LEAST_RUN_TIME (MILLISECOND / 5)
/* If a run takes less than this, an edit gets several failing witnesses to show a gain on. */
#define QUICK_RUN MILLISECOND
enum { CHANCES_IF_QUICK = 3 };

static Baseline baseline_of(const Trial *trial, const Case *item, Outcome outcome)
{
    return (Baseline){
        outcome,
        nearness(outcome.verdict, blob_head(&trial->runner.output), blob_head(&item->answer)),
        false};
}

static Baseline ordinary_baseline(const Witness *witness)
{
    return (Baseline){witness->outcome,
                      nearness(witness->outcome.verdict, buf_view(&witness->output),
                               blob_head(&witness->item.answer)),
                      false};
}

typedef struct {
    const Footing *footing;
    Combination chosen;
    Trial *alone; /* Or NULL, to use the board. */
} Attempt;

static bool run_attempt(void *context, size_t index, bool is_patient, Baseline *result, Error *err)
{
    const Attempt *attempt = context;
    Workbench *bench = attempt->footing->bench;
    const Case *item = &bench->study->witnesses.items[index].item;
    Allowance allowance = attempt->footing->allowances.items[index];
    Outcome outcome;

    if (is_patient)
        allowance = (Allowance){allowance.fuel + PATIENT_STEPS, allowance.time + PATIENT_TIME};
    if (attempt->alone)
        attempt->alone->runner.limits.time = allowance.time;
    if (attempt->alone ? !trial_run(attempt->alone, item, &outcome, err)
                       : !workbench_run(bench, (Setting){attempt->chosen, allowance.fuel, false},
                                        item, allowance.time, &outcome, err))
        return false;
    *result = baseline_of(attempt->alone ? attempt->alone : &bench->trial, item, outcome);
    return true;
}

static bool score_attempt(Attempt attempt, EditScore *score, Error *err)
{
    const Footing *footing = attempt.footing;
    Scorer scorer = {run_attempt, &attempt, &footing->bench->study->witnesses,
                     footing->baselines.items,
                     footing->run_time < QUICK_RUN && !footing->base.count ? CHANCES_IF_QUICK : 1};

    return score_edit(&scorer, score, err);
}

bool footing_score_source(const Footing *footing, const Source *source, EditScore *score,
                          Error *err)
{
    Roles *roles = footing->bench->study->roles;
    AUTO(Variant) variant = {0};
    AUTO(Trial) trial = {0};

    *score = (EditScore){0};
    if (!variant_build(&variant, roles->host, source, STRINGS("-w"), err))
        return false;
    if (!variant.program.folder)
        return true;
    trial_init(&trial, roles, &variant.program, roles->problem->limits);
    trial.runner.forks_from_template = trial.runner.gives_leads = true;
    return score_attempt((Attempt){footing, .alone = &trial}, score, err);
}

bool footing_score(const Footing *footing, int edit, EditScore *score, Error *err)
{
    const Workbench *bench = footing->bench;
    Combination chosen = footing->base;

    chosen.edits[chosen.count++] = edit;
    if (bench->board.states[edit] == SWITCH_WIRED)
        return score_attempt((Attempt){footing, chosen, NULL}, score, err);
    AUTO(Source) changed = edits_apply(&bench->tree, bench->edits.items, chosen);
    return footing_score_source(footing, &changed, score, err);
}

static void join_trails(Trail *all, const Trail *more)
{
    for (size_t i = 0; i < more->lines.count; i++)
        if (i == all->lines.count)
            PUSH(&all->lines, more->lines.items[i]);
        else
            all->lines.items[i].is_reached |= more->lines.items[i].is_reached;
}

static bool measure_on_board(Footing *footing, size_t index, int *failures, Error *err)
{
    const Witness *witness = &footing->bench->study->witnesses.items[index];
    Baseline *baseline = &footing->baselines.items[index];
    Trail trail = {0};
    int64_t time = 0;
    bool ran = workbench_trace(footing->bench, footing->base, witness, &trail, &time, err);
    int slowdown = witness->outcome.verdict == VERDICT_TLE ? 1 : SLOWDOWN;

    footing->allowances.items[index] = (Allowance){
        slowdown * trail.steps + SPARE_STEPS, MIN(slowdown * time, 2 * time + SECOND) + SPARE_TIME};
    if (trail.steps >= STEPS_TO_TIME && trail.steps > footing->timed.fuel)
        footing->timed = (Allowance){trail.steps, time + 1};
    ran = ran && run_attempt(&(Attempt){footing, footing->base, NULL}, index, false, baseline, err);
    /* A program with undefined behaviour may pass here as it is. Then an edit of that line is known
     * by doing no harm. */
    if (!footing->base.count && verdict_fails(witness->outcome.verdict) &&
        baseline->outcome.verdict == VERDICT_AC && !index &&
        footing->bench->study->tree == &footing->bench->tree)
        *baseline = ordinary_baseline(witness);
    if (baseline->outcome.verdict != VERDICT_AC && ++*failures <= CHANCES_IF_QUICK)
        join_trails(&footing->trail, &trail);
    free(trail.lines.items);
    return ran;
}

static int fuel_order(const void *a, const void *b)
{
    int64_t first = ((const Allowance *)a)->fuel, second = ((const Allowance *)b)->fuel;

    return (first > second) - (first < second);
}

/* Python's steps are too slow for any. */
static int64_t spare_steps(const Footing *footing)
{
    if (footing->timed.fuel)
        return footing->timed.fuel * TIME_IN_STEPS / footing->timed.time;
    return footing->bench->tree.dialect == DIALECT_PYTHON
               ? 0
               : USUAL_STEPS_A_MICROSECOND * TIME_IN_STEPS;
}

/* A run that fails early says little of what a right one needs, so none gets less than the median.
 */
static void raise_allowances(Footing *footing)
{
    size_t count = footing->allowances.count;
    Allowance *sorted =
        memcpy(allocate(count, sizeof *sorted), footing->allowances.items, count * sizeof *sorted);
    int64_t spare = spare_steps(footing);

    qsort(sorted, count, sizeof *sorted, fuel_order);
    FOR_EACH (allowance, &footing->allowances)
        *allowance = (Allowance){MAX(allowance->fuel, sorted[count / 2].fuel) + spare,
                                 MAX(allowance->time, sorted[count / 2].time)};
    free(sorted);
}

static void mark_slow(Footing *footing)
{
    int64_t quickest = INT32_MAX;

    FOR_EACH (baseline, &footing->baselines)
        if (baseline->outcome.verdict != VERDICT_AC)
            quickest = MIN(quickest, baseline->outcome.cpu);
    footing->run_time = MAX(quickest, LEAST_RUN_TIME);
    FOR_EACH (baseline, &footing->baselines)
        baseline->is_slow = baseline->outcome.cpu > SLOW_FACTOR * footing->run_time;
}

bool footing_measure(Footing *footing, Error *err)
{
    const Study *study = footing->bench->study;
    int failures = 0;

    footing->baselines.count = footing->allowances.count = 0;
    FOR_EACH (witness, &study->witnesses) {
        PUSH(&footing->baselines, ordinary_baseline(witness));
        PUSH(&footing->allowances, (Allowance){0, study->roles->problem->limits.time});
        if (workbench_has_board(footing->bench) &&
            !measure_on_board(footing, footing->baselines.count - 1, &failures, err))
            return false;
    }
    raise_allowances(footing);
    mark_slow(footing);
    return true;
}

void footing_free(Footing *footing)
{
    free(footing->baselines.items);
    free(footing->allowances.items);
    free(footing->trail.lines.items);
}
