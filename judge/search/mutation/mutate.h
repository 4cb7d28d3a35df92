/* Mutation testing: which one-change variants of an accepted solution do the stored cases miss? */
#pragma once

#include "grade/results/assessment.h"
#include "run/problem/roles.h"
#include "search/mutation/mutants.h"
#include "search/mutation/triage.h"
#include "workspace/cases/manifest.h"

typedef enum {
    MUTANT_UNKNOWN,
    MUTANT_NO_COMPILE,
    MUTANT_SAME_CODE, /* As the original or an earlier mutant. */
    MUTANT_CAUGHT,
    MUTANT_TIMED_OUT,
    MUTANT_SURVIVED,
    MUTANT_COUNT
} MutantStatus;

typedef struct {
    MutantStatus status;
    Stamp code;    /* Of what the compiler made, or of a Python text. */
    Stamp reason;  /* Of the case that caught it; for a survivor, of all the cases. */
    Triage triage; /* Of a survivor. */
} MutantResult;

typedef struct {
    Assessments original; /* Just the one. */
    Source source;
    Mutants mutants;
    MutantResult *results;
    size_t counts[MUTANT_COUNT], case_count;
    Limits limits; /* For the mutants. */
    int64_t time;
} MutationTest;

/* The first accepted solution in C, or else in C++, or else in Python; NULL if there is none. */
bool mutate_default_path(Roles *roles, Text *path, Error *err);
/* Runs the solution on the cases. Refuses one that is in another language, or is not accepted. */
bool mutate_admit(Roles *roles, const CaseSet *cases, const char *path, Assessments *original,
                  Error *err);
bool mutate_run(Roles *roles, const CaseSet *cases, const char *path, MutationTest *test,
                Error *err);
/* For the stored cases: one that takes longer counts as caught. */
Limits mutant_limits(const Problem *problem, const Assessment *original);
/* Of what the compiler made of a mutant. The index is NONE for the original. */
bool mutant_stamp_code(const Mutants *mutants, ptrdiff_t index, const Program *program,
                       Stamp *stamp, Error *err);
void mutation_test_free(MutationTest *test);
DEFINE_AUTO(MutationTest, mutation_test_free)
