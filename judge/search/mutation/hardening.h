/* What `harden` aims at, and what it finds. */
#pragma once

#include "run/problem/features.h"
#include "search/engine/evidence.h"
#include "search/engine/failure.h"
#include "search/engine/jury.h"
#include "search/mutation/mutate.h"

typedef struct {
    const char *solution; /* To mutate; NULL for the problem's first accepted one in C or C++. */
    int64_t seed;
    Budget budget;       /* For all of it. */
    int64_t search_time; /* At most, within that; 0 for all that is left. */
    int64_t count;       /* Inputs; 0 for no limit. */
    bool dry_run, is_plain;
} HardenOptions;

/* A program that ought to fail some case, and fails none. Each runs under the problem's own limits:
 * a case is not worth adding for a mutant that is merely slower than the original. */
typedef struct {
    char *label;
    Program program;
    bool is_mutant;
    Source source;    /* Not of a mutant. */
    Verdict expected; /* Likewise. */
    Subject subject;
    Evaluation found; /* An input that it fails, if it has a standing. */
    bool caught;
    size_t catcher; /* The new case that does that. */
} Target;

/* A feature, and the input that takes it furthest. */
typedef struct {
    char name[FEATURE_NAME_BYTES];
    int64_t stored, best, limit;
    Evaluation input;
} Peak;

typedef struct {
    Certificate certificate;
    Strings reasons;
    char *name; /* Once it is stored. */
} NewCase;

typedef struct {
    Roles *roles;
    const HardenOptions *options;
    Budget budget;
    CaseSet cases;
    Numbers stored_inputs; /* Their hashes, sorted. */
    Oracle oracle;
    Jury jury;
    MutationTest mutation;  /* Empty if there is nothing to mutate. */
    Juror *original;        /* That was mutated, or NULL. */
    size_t untried_mutants; /* For lack of time. */
    Assessments wrong;      /* With their outcomes on the stored cases. */
    ARRAY(Target) targets;
    ARRAY(Peak) peaks;
    Evidence evidence;
    bool interrupted;

    ARRAY(NewCase) new_cases;
    Strings passing; /* The wrong solutions that pass even with those. */
    Strings slowed;  /* Says which accepted solutions the new cases make slow. */
    /* A valid input that an accepted solution fails, if one turned up. */
    Evaluation disputed;
    Juror *dissenter;
} Hardening;

/* Whether the dissenter's answer is in doubt, and with it the reference's. Then nothing is stored.
 */
static inline bool hardening_doubts_answers(const Hardening *hardening)
{
    return hardening->dissenter &&
           (FAULT_VERDICTS & VERDICT_BIT(evaluation_verdict(&hardening->disputed)));
}

/* Keeps the first, unless this one is about an answer and that was not. */
void hardening_note_dissent(Hardening *hardening, const Evaluation *disputed);
/* That the target fails, every time and not just when it is unlucky. */
Failure target_failure(Hardening *hardening, Target *target);
void new_case_free(NewCase *new_case);
void hardening_free(Hardening *hardening);
DEFINE_AUTO(Hardening, hardening_free)
