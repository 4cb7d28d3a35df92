/* The search for the cases that a test set lacks. */
#pragma once

#include "mutation/mutate.h"
#include "search/attempt.h"

typedef struct {
    const char *solution; /* To mutate; NULL for the problem's first accepted one in C or C++. */
    int64_t seed, time;
    int64_t count; /* Inputs; 0 for no limit. */
    bool dry_run;
} HardenOptions;

/* A program that ought to fail some case, and fails none. Each runs under the problem's own limits:
 * a case is not worth adding for a mutant that is merely slower than the original. */
typedef struct {
    char *label;
    Program program;
    bool is_mutant, caught;
} Target;

/* A feature, and the input that takes it furthest. */
typedef struct {
    char name[32];
    int64_t stored, best;
    Buf input;
} Peak;

typedef struct {
    Attempt texts;
    size_t target; /* That it was found for, or NO_CASE for a peak. */
    Strings reasons;
    char *name; /* Once it is stored. */
} Discovery;

typedef struct {
    Roles *roles;
    const HardenOptions *options;
    CaseSet cases;
    CaseSettings settings; /* Of every input that is tried: those that it would be stored with. */
    MutationTest mutation; /* Empty if there is nothing to mutate. */
    ARRAY(Target) targets;
    ARRAY(Peak) peaks;
    ARRAY(Discovery) discoveries;
    int64_t tried, time;
    bool interrupted;
    Buf embarrassment; /* A valid input that the accepted solution fails, if one turned up. */
} Hardening;

bool harden_run(Hardening *hardening, Error *err);
void hardening_free(Hardening *hardening);
DEFINE_AUTO(Hardening, hardening_free)

/* hunt.c. Fills in the discoveries, the peaks and the caught targets. */
bool hunt(Hardening *hardening, Error *err);
/* Whether the tester's program fails the input every time, and not just when it is unlucky. */
bool fails_reliably(Tester *tester, Attempt *attempt, bool *fails, Error *err);
