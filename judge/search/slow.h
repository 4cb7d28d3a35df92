/* The search for the input on which a program takes longest, or the most memory. It needs no
 * reference. */
#pragma once

#include "search/slow_job.h"

typedef struct {
    Attempt worst; /* From an ordinary run. Any failure ends the search, and is then the worst. */
    char *origin;
    const char *growth; /* Or NULL. */
    int64_t inputs, time;
} SlowResult;

bool slow_search(Roles *roles, const Program *program, const Source *source,
                 const SlowOptions *options, SlowResult *result, Error *err);
void slow_result_free(SlowResult *result);
DEFINE_AUTO(SlowResult, slow_result_free)
