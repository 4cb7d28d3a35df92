/* The search for an input that a program fails. */
#pragma once

#include "search/attempt.h"
#include "stress/inspector.h"

typedef struct {
    int64_t seed;
    int64_t count, time; /* 0 for no limit. */
    bool is_plain;       /* Only the seed's stream, with no other build. */
} StressOptions;

/* Band i holds the inputs of under 16 × 4^i bytes that no earlier band holds. */
enum { SIZE_BANDS = 10 };

typedef struct {
    int64_t inputs, in_band[SIZE_BANDS];
    int64_t guided;     /* Those that are not of the seed's stream. */
    int64_t uncompared; /* There is no reference, or it was too slow for them. */
    size_t smallest, largest;
} Tally;

typedef struct {
    bool found;
    bool reference_failed; /* On the failure's input, whose message says how. */
    Tally tally;
    int64_t time;
    Attempt failure;  /* Confirmed by an ordinary run. */
    char *origin;     /* Its recipe, in words. */
    int64_t position; /* In the seed's stream, from 1; 0 if it is not of that. */
    bool has_looked_inside;
    Insight insight;
} StressResult;

/* A finding of the seed's stream is its first failing input, whichever worker meets one first. */
bool stress_search(Roles *roles, const Program *program, const Source *source,
                   const StressOptions *options, StressResult *result, Error *err);
void stress_result_free(StressResult *result);
DEFINE_AUTO(StressResult, stress_result_free)
