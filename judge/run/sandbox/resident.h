/* The judge's end of a resident: a program that runs again and again in one process, in a box of
 * its own. support/resident is the other end.
 *
 * It gives one kind of result: the program exited, quickly and well within its limits. Any other
 * run has to be made again in a new process, so limits are enforced and judged in one place. */
#pragma once

#include "base/blob.h"
#include "run/sandbox/box.h"
#include "run/sandbox/resident_area.h"

typedef struct {
    Box box;
    ResidentArea *area; /* While the program is there. */
    int64_t credit;     /* Microseconds that it has saved, less those that it has wasted. */
    int64_t asked;      /* When it was last asked for a run, while in debt. */
} Resident;

typedef struct {
    const Strings *command;
    RunLimits limits;
    Str preamble; /* Comes before the input. */
    const Blob *input;
    CoverageArea *coverage;   /* To be filled, if the program is built for that. */
    const Strings *arguments; /* Or NULL. Only an interpreter can be given any. */
    bool is_interpreted;
} ResidentRun;

/* Whether the run is worth trying. If so, open the box unless it is open, and call resident_run. */
bool resident_wants(Resident *resident, const ResidentRun *run);
/* False if the run has to be made in a new process. */
bool resident_run(Resident *resident, const ResidentRun *run, RunFacts *facts, Blob *output);
void resident_close(Resident *resident);
