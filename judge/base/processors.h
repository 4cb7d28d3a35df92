/* Keeping a process on one processor.
 *
 * A short run passes through several processes that wake each other in turn. On different
 * processors each of those wakes an idle one, which can cost more than the run. Children inherit
 * the choice. */
#pragma once

#include "base/memory.h"

#include <sched.h>
#include <stdbool.h>

typedef struct {
    cpu_set_t before;
    bool is_pinned;
} Pin;

/* To the processor that comes so many after the one in `from`, among those that this process may
 * use. */
Pin pin_after(int from, int steps);
void pin_release(Pin *pin);
DEFINE_AUTO(Pin, pin_release)
