/* The search for an input that a program fails. */
#pragma once

#include "search/attempt.h"

typedef struct {
    int64_t seed;
    int64_t count, time; /* 0 for no limit. */
} StressOptions;

/* Band i holds the inputs of under 16 × 4^i bytes that no earlier band holds. */
enum { SIZE_BANDS = 10 };

typedef struct {
    int64_t inputs, in_band[SIZE_BANDS];
    int64_t uncompared; /* There is no reference, or it was too slow for them. */
    size_t smallest, largest;
} Tally;

typedef struct {
    bool found;
    bool reference_failed; /* On the failure's input, whose message says how. */
    Tally tally;
    int64_t time;
    Attempt failure; /* Confirmed by an ordinary run. */
    char *origin;    /* Its recipe, in words. */
} StressResult;

/* The finding is the first failing input of the seed's stream, whichever worker meets one first. */
bool stress_search(Roles *roles, const Program *program, const StressOptions *options,
                   StressResult *result, Error *err);
void stress_result_free(StressResult *result);
DEFINE_AUTO(StressResult, stress_result_free)
