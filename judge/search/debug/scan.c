#include "search/debug/scan.h"

#include "base/clock.h"
#include "base/wire.h"

/* A job is about that long, and the lines are worth that much time after a fix is in sight. */
#define JOB_TIME (30 * MILLISECOND)
#define LEAST_SCAN (700 * MILLISECOND)
enum { MOST_IN_A_JOB = 40 };

bool scan_open(Scan *scan, Workbench *bench, Combination base, bool builds_alone, Error *err)
{
    *scan = (Scan){{bench, base, .run_time = 0},
                   .scores = allocate(bench->edits.count, sizeof(EditScore))};
    if (!footing_measure(&scan->footing, err))
        return false;
    scan->queue = queue_of(&scan->footing, builds_alone);
    return true;
}

bool scan_try(Scan *scan, int edit, Error *err)
{
    return footing_score(&scan->footing, edit, &scan->scores[edit], err);
}

bool scan_refresh(Scan *scan, Error *err)
{
    if (!footing_measure(&scan->footing, err))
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
    const SwitchState *states = scan->footing.bench->board.states;

    (void)worker;
    if (budget_is_spent(scan->budget))
        return false;
    for (int64_t time = 0; time < JOB_TIME && !scan_has_ended(scan);
         time += MAX(scan->footing.run_time, JOB_TIME / MOST_IN_A_JOB)) {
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
        if (!budget_is_spent(scan->budget) && !footing_score(&scan->footing, edit, &score, err))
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
        scan->has_complete |=
            scan->scores[edit].is_complete && !scan->scores[edit].doubts &&
            !(scan->footing.bench->edits.items[edit].sort.traits & EDIT_ONLY_PROBES);
    }
    scan->footing.bench->study->roles->host->observer->progress("Trying edits", scan->issued,
                                                                scan->queue.count);
}

static void leave(void *context)
{
    workbench_rest(((Scan *)context)->footing.bench);
}

bool scan_continue(Scan *scan, Budget budget, Error *err)
{
    scan->budget = budget;
    scan->pause = budget.now() + LEAST_SCAN;
    scan->has_complete = false;
    workbench_rest(scan->footing.bench);
    return roles_pool(scan->footing.bench->study->roles,
                      (PoolPlan){scan, next_job, .work = work, .done = take_scores, .leave = leave},
                      err);
}

void scan_close(Scan *scan)
{
    free(scan->scores);
    footing_free(&scan->footing);
    free(scan->queue.items);
    *scan = (Scan){0};
}
