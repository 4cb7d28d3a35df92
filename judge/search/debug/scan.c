#include "search/debug/scan.h"

#include "base/clock.h"
#include "base/wire.h"
#include "search/debug/priority.h"

/* An edited run may take so many times the steps and the time of the unedited one, and these. */
enum { SLOWDOWN = 20, SPARE_STEPS = 5000 };
/* Where steps are quick, it may also take as many as fit in this time. */
#define TIME_IN_STEPS MILLISECOND
enum { STEPS_TO_TIME = 1000, USUAL_STEPS_A_MICROSECOND = 20, MOST_IN_A_JOB = 40 };
#define SPARE_TIME (20 * MILLISECOND)
/* What a run has on top of that if it is waited for. */
enum { PATIENT_STEPS = 20000000 };
#define PATIENT_TIME (200 * MILLISECOND)
/* A witness is slow if it takes so many times as long as the quickest failing one. */
enum { SLOW_FACTOR = 4 };
/* A job is about that long, and the lines are worth that much time after a fix is in sight. */
#define JOB_TIME (30 * MILLISECOND)
#define LEAST_SCAN (700 * MILLISECOND)
#define LEAST_RUN_TIME (MILLISECOND / 5)
/* If a run takes less than this, an edit gets several failing witnesses to show a gain on. */
#define QUICK_RUN MILLISECOND
#define SLOW_RUN (10 * MILLISECOND)
enum { CHANCES_IF_QUICK = 3, MOST_BUILDS = 40 };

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
    const Scan *scan;
    Combination chosen;
    Trial *alone; /* Or NULL, to use the board. */
} Attempt;

static bool run_attempt(void *context, size_t index, bool is_patient, Baseline *result, Error *err)
{
    const Attempt *attempt = context;
    Workbench *bench = attempt->scan->bench;
    const Case *item = &bench->study->witnesses.items[index].item;
    Allowance allowance = attempt->scan->allowances.items[index];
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
    const Scan *scan = attempt.scan;
    Scorer scorer = {run_attempt, &attempt, &scan->bench->study->witnesses, scan->baselines.items,
                     scan->run_time < QUICK_RUN && !scan->base.count ? CHANCES_IF_QUICK : 1};

    return score_edit(&scorer, score, err);
}

bool scan_score_source(const Scan *scan, const Source *source, EditScore *score, Error *err)
{
    Roles *roles = scan->bench->study->roles;
    AUTO(Variant) variant = {0};
    AUTO(Trial) trial = {0};

    *score = (EditScore){0};
    if (!variant_build(&variant, roles->host, source, STRINGS("-w"), err))
        return false;
    if (!variant.program.folder)
        return true;
    trial_init(&trial, roles, &variant.program, roles->problem->limits);
    trial.runner.forks_from_template = trial.runner.gives_leads = true;
    return score_attempt((Attempt){scan, .alone = &trial}, score, err);
}

static bool score_one(const Scan *scan, int edit, EditScore *score, Error *err)
{
    const Workbench *bench = scan->bench;
    Combination chosen = scan->base;

    chosen.edits[chosen.count++] = edit;
    if (bench->board.states[edit] == SWITCH_WIRED)
        return score_attempt((Attempt){scan, chosen, NULL}, score, err);
    AUTO(Source) changed = edits_apply(&bench->tree, bench->edits.items, chosen);
    return scan_score_source(scan, &changed, score, err);
}

static void join_trails(Trail *all, const Trail *more)
{
    for (size_t i = 0; i < more->lines.count; i++)
        if (i == all->lines.count)
            PUSH(&all->lines, more->lines.items[i]);
        else
            all->lines.items[i].is_reached |= more->lines.items[i].is_reached;
}

static bool measure_on_board(Scan *scan, size_t index, int *failures, Error *err)
{
    const Witness *witness = &scan->bench->study->witnesses.items[index];
    Baseline *baseline = &scan->baselines.items[index];
    Trail trail = {0};
    int64_t time = 0;
    bool ran = workbench_trace(scan->bench, scan->base, witness, &trail, &time, err);
    int slowdown = witness->outcome.verdict == VERDICT_TLE ? 1 : SLOWDOWN;

    scan->allowances.items[index] = (Allowance){
        slowdown * trail.steps + SPARE_STEPS, MIN(slowdown * time, 2 * time + SECOND) + SPARE_TIME};
    if (trail.steps >= STEPS_TO_TIME && trail.steps > scan->timed.fuel)
        scan->timed = (Allowance){trail.steps, time + 1};
    ran = ran && run_attempt(&(Attempt){scan, scan->base, NULL}, index, false, baseline, err);
    /* A program with undefined behaviour may pass here as it is. Then an edit of that line is known
     * by doing no harm. */
    if (!scan->base.count && verdict_fails(witness->outcome.verdict) &&
        baseline->outcome.verdict == VERDICT_AC && !index &&
        scan->bench->study->tree == &scan->bench->tree)
        *baseline = ordinary_baseline(witness);
    if (baseline->outcome.verdict != VERDICT_AC && ++*failures <= CHANCES_IF_QUICK)
        join_trails(&scan->trail, &trail);
    free(trail.lines.items);
    return ran;
}

static int fuel_order(const void *a, const void *b)
{
    int64_t first = ((const Allowance *)a)->fuel, second = ((const Allowance *)b)->fuel;

    return (first > second) - (first < second);
}

/* A run that fails early says little of what a right one needs, so none gets less than the median.
 */
static void raise_allowances(Scan *scan)
{
    size_t count = scan->allowances.count;
    Allowance *sorted =
        memcpy(allocate(count, sizeof *sorted), scan->allowances.items, count * sizeof *sorted);
    int64_t spare = scan->timed.fuel ? scan->timed.fuel * TIME_IN_STEPS / scan->timed.time
                    : scan->bench->tree.dialect == DIALECT_PYTHON
                        ? 0
                        : USUAL_STEPS_A_MICROSECOND * TIME_IN_STEPS;

    qsort(sorted, count, sizeof *sorted, fuel_order);
    FOR_EACH (allowance, &scan->allowances)
        *allowance = (Allowance){MAX(allowance->fuel, sorted[count / 2].fuel) + spare,
                                 MAX(allowance->time, sorted[count / 2].time)};
    free(sorted);
}

static void mark_slow(Scan *scan)
{
    int64_t quickest = INT32_MAX;

    FOR_EACH (baseline, &scan->baselines)
        if (baseline->outcome.verdict != VERDICT_AC)
            quickest = MIN(quickest, baseline->outcome.cpu);
    scan->run_time = MAX(quickest, LEAST_RUN_TIME);
    FOR_EACH (baseline, &scan->baselines)
        baseline->is_slow = baseline->outcome.cpu > SLOW_FACTOR * scan->run_time;
}

static bool measure_base(Scan *scan, Error *err)
{
    const Study *study = scan->bench->study;
    int failures = 0;

    scan->baselines.count = scan->allowances.count = 0;
    FOR_EACH (witness, &study->witnesses) {
        PUSH(&scan->baselines, ordinary_baseline(witness));
        PUSH(&scan->allowances, (Allowance){0, study->roles->problem->limits.time});
        if (workbench_has_board(scan->bench) &&
            !measure_on_board(scan, scan->baselines.count - 1, &failures, err))
            return false;
    }
    raise_allowances(scan);
    mark_slow(scan);
    return true;
}

static bool can_join(const Scan *scan, int edit)
{
    const Edit *edits = scan->bench->edits.items;

    for (int i = 0; i < scan->base.count; i++)
        if (!switchboard_can_join(&scan->bench->board, edit, scan->base.edits[i]) ||
            edits[edit].sort.traits & EDIT_ONLY_PROBES)
            return false;
    return true;
}

typedef struct {
    int edit;
    double priority;
} Queued;

static int queued_order(const void *a, const void *b)
{
    const Queued *first = a, *second = b;
    double difference = first->priority - second->priority;

    return difference != 0 ? (difference > 0) - (difference < 0) : first->edit - second->edit;
}

/* In the units of an edit's cost. A build takes as long as thousands of quick runs, so it comes
 * after nearly all of those unless a cause calls for it. Beside slow runs it is cheap. */
static double delay_of_build(const Scan *scan, const Edit *edit)
{
    enum { IF_CALLED_FOR = 3, OTHERWISE = 6, GAIN_IF_RUNS_ARE_SLOW = 6 };

    return (edit_is_remedy(scan->bench->study, edit) ? IF_CALLED_FOR : OTHERWISE) -
           (scan->run_time > SLOW_RUN ? GAIN_IF_RUNS_ARE_SLOW : 0);
}

/* A larger array may only hide a fault, unless one has been seen to be too short. */
static bool is_called_for(const Study *study, const Edit *edit)
{
    return !(edit->sort.traits & EDIT_ENLARGES) || edit_is_remedy(study, edit);
}

static void fill_queue(Scan *scan, bool builds_alone)
{
    const Workbench *bench = scan->bench;
    ARRAY(Queued) queued = {0};
    int builds = 0;

    for (int i = 0; i < (int)bench->edits.count; i++) {
        const Edit *edit = &bench->edits.items[i];
        SwitchState state = bench->board.states[i];
        bool is_alone =
            state == SWITCH_NEEDS_BUILD || (state == SWITCH_WAITING && !workbench_has_board(bench));
        if ((is_alone ? builds_alone && !(edit->sort.traits & EDIT_ONLY_PROBES)
                      : state == SWITCH_WIRED) &&
            trail_reaches(&scan->trail, edit) && can_join(scan, i) &&
            is_called_for(bench->study, edit))
            PUSH(&queued, (Queued){i, edit_priority(bench->study, &bench->tree, edit) +
                                          (is_alone ? delay_of_build(scan, edit) : 0)});
    }
    SORT(&queued, queued_order);
    FOR_EACH (next, &queued)
        if (bench->board.states[next->edit] == SWITCH_WIRED || builds++ < MOST_BUILDS)
            PUSH(&scan->queue, next->edit);
    free(queued.items);
}

bool scan_open(Scan *scan, Workbench *bench, Combination base, bool builds_alone, Error *err)
{
    *scan = (Scan){bench, base, .scores = allocate(bench->edits.count, sizeof(EditScore))};
    if (!measure_base(scan, err))
        return false;
    fill_queue(scan, builds_alone);
    return true;
}

bool scan_try(Scan *scan, int edit, Error *err)
{
    return score_one(scan, edit, &scan->scores[edit], err);
}

bool scan_refresh(Scan *scan, Error *err)
{
    if (!measure_base(scan, err))
        return false;
    FOR_EACH (edit, &scan->queue)
        if (scan->scores[*edit].is_complete && !budget_is_spent(scan->budget) &&
            !scan_try(scan, *edit, err))
            return false;
    return true;
}

/* A job is a few edits of the board, or one that needs a build. */
static bool next_job(void *context, int worker, Buf *job)
{
    Scan *scan = context;
    const SwitchState *states = scan->bench->board.states;

    (void)worker;
    if (budget_is_spent(scan->budget))
        return false;
    for (int64_t time = 0; time < JOB_TIME && !scan_has_ended(scan);
         time += MAX(scan->run_time, JOB_TIME / MOST_IN_A_JOB)) {
        int edit = scan->queue.items[scan->issued];
        bool is_alone = states[edit] != SWITCH_WIRED;
        if ((is_alone && time) ||
            (scan->has_complete && (is_alone || scan->budget.now() > scan->pause)))
            break;
        WIRE_PUT(job, edit);
        scan->issued++;
        if (is_alone)
            break;
    }
    return job->length;
}

static bool work(void *context, Str job, Buf *reply, Error *err)
{
    const Scan *scan = context;

    for (int edit; job.length;) {
        EditScore score = {0};
        WIRE_GET(&job, edit);
        if (!budget_is_spent(scan->budget) && !score_one(scan, edit, &score, err))
            return false;
        WIRE_PUT(reply, score);
    }
    return true;
}

static void take_scores(void *context, Str job, Str reply)
{
    Scan *scan = context;

    for (int edit; job.length;) {
        WIRE_GET(&job, edit);
        WIRE_GET(&reply, scan->scores[edit]);
        scan->has_complete |= scan->scores[edit].is_complete && !scan->scores[edit].doubts &&
                              !(scan->bench->edits.items[edit].sort.traits & EDIT_ONLY_PROBES);
    }
    scan->bench->study->roles->host->observer->progress("Trying edits", scan->issued,
                                                        scan->queue.count);
}

static void leave(void *context)
{
    workbench_rest(((Scan *)context)->bench);
}

bool scan_continue(Scan *scan, Budget budget, Error *err)
{
    scan->budget = budget;
    scan->pause = budget.now() + LEAST_SCAN;
    scan->has_complete = false;
    workbench_rest(scan->bench);
    return roles_pool(scan->bench->study->roles,
                      (PoolPlan){scan, next_job, .work = work, .done = take_scores, .leave = leave},
                      err);
}

void scan_close(Scan *scan)
{
    free(scan->scores);
    free(scan->baselines.items);
    free(scan->allowances.items);
    free(scan->trail.lines.items);
    free(scan->queue.items);
    *scan = (Scan){0};
}
