/* Tries a workbench's edits on the witnesses, each on top of the same few others. */
#pragma once

#include "search/debug/queue.h"

typedef struct {
    Footing footing;
    EditScore *scores; /* For each edit. */
    EditQueue queue;
    size_t issued;
    int64_t pause; /* When it stops, if it has a complete edit by then. */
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

void scan_close(Scan *scan);
DEFINE_AUTO(Scan, scan_close)
