/* How the program runs the witnesses with a few edits on, and how it does with one more. */
#pragma once

#include "search/debug/score.h"
#include "search/debug/workbench.h"

typedef struct {
    int64_t fuel, time;
} Allowance;

typedef struct {
    Workbench *bench;
    Combination base;

    /* For each witness. */
    ARRAY(Baseline) baselines;
    ARRAY(Allowance) allowances;

    Allowance timed;  /* The steps and the time of the run that had most. */
    Trail trail;      /* The lines that the first few failing runs reach. */
    int64_t run_time; /* Of the quickest failing witness. */
} Footing;

/* Set the first two fields. Call it again when a witness has been added. */
bool footing_measure(Footing *footing, Error *err);
/* These run in this process. What does not compile is not tried. */
bool footing_score(const Footing *footing, int edit, EditScore *score, Error *err);
bool footing_score_source(const Footing *footing, const Source *source, EditScore *score,
                          Error *err);
void footing_free(Footing *footing);
