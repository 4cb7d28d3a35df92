/* Tries a workbench's edits on the witnesses, each on top of the same few others. */
#pragma once

#include "search/debug/score.h"
#include "search/debug/workbench.h"

typedef struct {
    int64_t fuel, time;
} Allowance;

typedef struct {
    Workbench *bench;
    Combination base;
    EditScore *scores; /* For each edit. */

    /* For each witness. */
    ARRAY(Baseline) baselines;
    ARRAY(Allowance) allowances;

    Allowance timed;  /* The steps and the time of the run that had most. */
    Trail trail;      /* The lines that the first few failing runs reach. */
    ARRAY(int) queue; /* The edits to try, the likeliest first. */
    size_t issued;
    int64_t run_time; /* Of the quickest failing witness. */
    int64_t pause;    /* When it stops, if it has a complete edit by then. */
    bool has_complete;
    Budget budget;
} Scan;

/* With `builds_alone`, it also has the edits that need a build of their own. */
bool scan_open(Scan *scan, Workbench *bench, Combination base, bool builds_alone, Error *err);
/* Goes on until all edits are tried, or for a moment after one has passed every witness. */
bool scan_continue(Scan *scan, Budget budget, Error *err);
/* After a witness has been added: scores the base, and the complete edits, again. */
bool scan_refresh(Scan *scan, Error *err);

/* Scores one of the queue out of its turn. */
bool scan_try(Scan *scan, int edit, Error *err);

static inline bool scan_has_ended(const Scan *scan)
{
    return scan->issued == scan->queue.count;
}

/* Builds that source and scores it, in this process. It is not tried if it does not compile. */
bool scan_score_source(const Scan *scan, const Source *source, EditScore *score, Error *err);
void scan_close(Scan *scan);
DEFINE_AUTO(Scan, scan_close)
