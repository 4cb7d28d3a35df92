/* A lane of small inputs for a program that cannot be watched: edits of the samples and of inputs
 * with other answers, which try the numbers that the sources and the story spell out. */
#pragma once

#include "description/edit/vary.h"
#include "search/engine/parents.h"
#include "search/engine/search.h"

typedef struct {
    Oracle *oracle;
    const Evaluations *samples;
    int64_t seed;
    Hints hints;

    Stream fresh;
    KitRandom random;
    Parents parents;
    int64_t steps;
    int64_t overspent; /* The reference's time on inputs that it is slow on, less that on others. */
} Nearby;

bool nearby_is_possible(const Oracle *oracle);
/* Set its first four fields first. */
Lane nearby_lane(Nearby *nearby, int share, int64_t head_start);
void nearby_close(Nearby *nearby);
DEFINE_AUTO(Nearby, nearby_close)
