/* The search for the input on which a program takes longest, or the most memory. It needs no
 * reference. */
#pragma once

#include "search/engine/search.h"
#include "search/engine/subject.h"

typedef struct {
    int64_t seed, count;
    Budget budget;
    bool for_memory;
    const Source *source; /* For a coverage build; NULL to do without. */
} SlowOptions;

/* `worst` gets its ordinary run; it has no standing if no input was run. Any failure ends the
 * search, and is then the worst. */
bool slow_search(Oracle *oracle, Subject *subject, const SlowOptions *options, Evidence *evidence,
                 Evaluation *worst, Error *err);
