/* What `harden` aims at, and what it finds. */
#pragma once

#include "mutation/mutate.h"
#include "problem/features.h"
#include "search/attempt.h"

typedef struct {
    const char *solution; /* To mutate; NULL for the problem's first accepted one in C or C++. */
    int64_t seed, time;
    int64_t count; /* Inputs; 0 for no limit. */
    bool dry_run, is_plain;
} HardenOptions;

/* A program that ought to fail some case, and fails none. Each runs under the problem's own limits:
 * a case is not worth adding for a mutant that is merely slower than the original. */
typedef struct {
    char *label;
    Program program;
    bool is_mutant, caught;
    Source source;    /* Not of a mutant. */
    Verdict expected; /* By its folder. */
} Target;

/* A feature, and the input that takes it furthest. */
typedef struct {
    char name[FEATURE_NAME_BYTES];
    int64_t stored, best, limit;
    Buf input;
} Peak;

typedef struct {
    Attempt texts;
    size_t target; /* That it was found for, or NO_CASE for a peak. */
    Strings reasons;
    char *name; /* Once it is stored. */
} NewCase;

typedef struct {
    Roles *roles;
    const HardenOptions *options;
    CaseSet cases;
    CaseSettings settings; /* Of every input that is tried: those that it would be stored with. */
    MutationTest mutation; /* Empty if there is nothing to mutate. */
    ARRAY(Target) targets;
    ARRAY(Peak) peaks;
    ARRAY(NewCase) new_cases;
    int64_t tried, time;
    bool interrupted;
    Strings slowed;             /* Says which accepted solutions the new cases make slow. */
    Buf input_failing_accepted; /* A valid input that the accepted solution fails, if one turned up.
                                 */
} Hardening;

void new_case_free(NewCase *new_case);
void hardening_free(Hardening *hardening);
DEFINE_AUTO(Hardening, hardening_free)
