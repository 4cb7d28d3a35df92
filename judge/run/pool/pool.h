/* Runs jobs in worker processes. They are forked when the work starts, so they see everything that
 * the parent had by then, and a job is just a few bytes that say which part to do. A worker that
 * dies is replaced and its job is run again; every job gives exactly one result. */
#pragma once

#include "base/error.h"
#include "base/observer.h"
#include "base/text.h"

#include <sys/types.h>

typedef struct {
    void *context;

    /* In the parent: writes a job for this worker, or returns false if there is none just now.
     * The pool ends when there is none and no job is under way. Without `next`, the jobs are the
     * numbers below `count`, each as a size_t. */
    bool (*next)(void *context, int worker, Buf *job);
    size_t count;
    /* In a worker. An error ends the pool, and is that of the earliest job that failed. */
    bool (*work)(void *context, Str job, Buf *result, Error *err);
    /* In the parent. */
    void (*done)(void *context, Str job, Str result);
    /* Optional, in the parent: true abandons the jobs that are under way. */
    bool (*enough)(void *context);
    /* Optional, in a worker that is about to exit: first for its context, then for `shared`. */
    void (*leave)(void *context), (*leave_shared)(void *shared);
    void *shared;
    /* Optional: what the observer is told is going on, as the numbered jobs finish. */
    const char *activity;
    const Observer *observer;
} PoolPlan;

bool pool_run(const PoolPlan *plan, int workers, Error *err);
/* The same in this process, as its one worker. Nothing leaves. */
bool pool_run_here(const PoolPlan *plan, Error *err);
/* The number in a job of a plan without `next`. */
size_t pool_index(Str job);
/* Waits a moment for the processes that killed workers left to us, which end by themselves. */
void pool_reap_orphans(void);
/* How many processors this process may use. */
int pool_processors(void);
/* getpid, without a system call each time. It tells a worker from its parent. */
pid_t pool_process(void);
