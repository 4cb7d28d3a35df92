/* A failure that does not come every time, as with random numbers or undefined behaviour. */
#pragma once

#include "search/engine/failure.h"
#include "search/engine/search_plan.h"

typedef struct {
    Failure *failure;
    Search *search; /* For its budget and its notes. */
    int misses;     /* Inputs on which this process could not repeat a failure. */
} Sometimes;

/* As `failure_objective`, but a wrong answer or crash that an ordinary run does not confirm gets
 * many more of those. If one fails, the run `is_intermittent`. If none does, the input goes into
 * the search's notes. */
Objective sometimes_objective(Sometimes *sometimes);
