/* Runs a program again and again in one process. run/sandbox/resident.c is the judge's end. */
#pragma once

#include <stdbool.h>

/* Returns false unless the judge asked for a resident. Otherwise it returns true for each run,
 * with the process as it was at the call, or ends the process if that cannot be arranged. The
 * process must have one thread. */
__attribute__((visibility("hidden"))) bool resident_start(void);
