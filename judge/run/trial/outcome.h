/* What one run on one case came to. */
#pragma once

#include "base/json.h"
#include "run/trial/verdict.h"

#include <stdint.h>

typedef struct {
    Verdict verdict;
    int32_t memory_kib;
    int64_t cpu, wall;
    double
        score; /* The share of the case's points that it earns. Only an unbounded one passes 1. */
    uint64_t signature; /* Of a wrong answer's tokens; else 0. */
    uint64_t crash;     /* Of the kind of a run-time error, in a matrix of results; else 0. */
} Outcome;

/* Whether both passed, or both went wrong in the same way. */
static inline bool outcomes_alike(const Outcome *a, const Outcome *b)
{
    return a->verdict == b->verdict && a->signature == b->signature;
}

/* Adds its keys to the object, and returns that. The two hashes are not among them. */
json_t *outcome_store(const Outcome *outcome, json_t *object);
bool outcome_load(Outcome *outcome, const json_t *object);
