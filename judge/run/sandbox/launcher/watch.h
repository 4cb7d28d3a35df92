/* Enforcing the limits of a run. */
#pragma once

#include "run/sandbox/launcher/spawn.h"

typedef struct {
    pid_t pid, group;
    int output;
    int64_t started;
} Run;

/* Waits for the program, enforces the limits and leaves none of its processes behind.
 * Returns false if the box hung up meanwhile. */
bool watch_program(const Launcher *launcher, Run run, const RunLimits *limits, RunFacts *facts);
