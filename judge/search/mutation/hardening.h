/* What `harden` aims at, and what it finds. */
#pragma once

#include "run/problem/features.h"
#include "search/engine/evidence.h"
#include "search/engine/failure.h"
#include "search/engine/jury.h"
#include "search/mutation/suspect.h"
#include "workspace/cases/manifest.h"

typedef struct {
    const char *solution; /* To mutate; NULL for the problem's first accepted one in C or C++. */
    int64_t seed;
    Budget budget;       /* For all of it. */
    int64_t search_time; /* At most, within that; 0 for all that is left. */
    int64_t count;       /* Inputs; 0 for no limit. */
    bool dry_run, is_plain;
    const char *against; /* Others' submissions, as `grade` takes them; or NULL. */
    bool is_one_students;
    /* It has a few seconds, and its caller compares the accepted solutions and knows that the
     * cases are weak where a feature is. */
    bool is_audit;
    Screen screen; /* Optional. */
} HardenOptions;

/* What a suspect does on a found input. Its verdict is none until it has been tried. */
typedef struct {
    Outcome outcome;
    bool is_sure; /* By ordinary runs, and for a failure by several. Else it is a lead. */
} Attempt;

/* An input that some suspect fails or that raises a feature, for one place. */
typedef struct {
    Evaluation input; /* With its answer. */
    const Destination *place;
    Attempt *attempts;       /* For each suspect. */
    Strings raises;          /* Says which features. */
    bool is_barred;          /* It may not be stored. */
    Certificate certificate; /* It has a home once it is chosen, and the jury agrees. */
} Find;

/* A feature, and the input that takes it furthest. */
typedef struct {
    char name[FEATURE_NAME_BYTES];
    int64_t stored, best, limit;
    Evaluation input;
    const Find *find; /* If that is a new one. */
} Peak;

typedef struct {
    const Find *find;
    char *name;
    Strings reasons; /* They go into the manifest, so they name no submission. */
} NewCase;

/* A solution fails an input in a group whose points its rules say that it must have. */
typedef struct {
    const Suspect *suspect;
    Strings groups;
    Evaluation input;
} Breach;

typedef struct {
    const Assessment *original;
    Source source;
    Mutants mutants;
    ARRAY(MutantBoard *) boards;
    ARRAY(Stamp) codes; /* Of the original, and of the mutants that are built. */
    int64_t run_time;   /* That the mutants have taken on the stored cases. */
    size_t untried;     /* For lack of time. */
} Mutating;

typedef struct {
    size_t index;
    int64_t size;
} SizedCase;

typedef struct {
    Roles *roles;
    const HardenOptions *options;
    Budget budget;
    const CaseSet *cases;
    ARRAY(SizedCase) by_size; /* The smallest first. */
    Numbers uncounted; /* The sorted hashes of stored inputs that a suspect fails for free. */
    Homes homes;       /* The oracle has only the one that has been entered. */
    GroupHomes group_homes;
    Stakes stakes;
    Oracle oracle;
    Home entered;
    Jury jury;
    Mutating mutating;
    Juror *original; /* That was mutated, or NULL. */
    Suspects suspects;
    ARRAY(Peak) peaks;
    ARRAY(Find *) finds;
    Evidence evidence;
    bool interrupted;

    ARRAY(NewCase) new_cases;
    ARRAY(Breach) breaches;
    Strings slowed; /* Says which accepted solutions the new cases make slow. */
    /* A valid input that an accepted solution fails, if one turned up. */
    Evaluation disputed;
    Juror *dissenter;
    Evaluation unsolved; /* It has a standing if the reference fails a valid input. */
} Hardening;

/* Whether the reference has failed, or its answer is in doubt. Then nothing is stored. */
static inline bool hardening_doubts_answers(const Hardening *hardening)
{
    return hardening->unsolved.standing ||
           (hardening->dissenter &&
            (FAULT_VERDICTS & VERDICT_BIT(evaluation_verdict(&hardening->disputed))));
}

/* Opens the oracle, and finds the places. The problem's programs must have been prepared. */
bool hardening_open(Hardening *hardening, const CaseSet *cases, Error *err);
/* From now on the oracle and the jury admit only what is valid there. */
void hardening_enter(Hardening *hardening, const Destination *place);
/* A solution or a submission that has been run on the stored cases. It is borrowed. */
bool hardening_add_suspect(Hardening *hardening, SuspectKind kind, const Assessment *assessment,
                           Error *err);
/* Keeps the first, unless this one is about an answer and that was not. */
void hardening_note_dissent(Hardening *hardening, const Evaluation *disputed);
/* After a step has failed: whether that is because the reference fails the input, which is kept. */
bool hardening_note_unsolved(Hardening *hardening, const Evaluation *input);
/* That the suspect fails, every time and not just when it is unlucky. */
Failure suspect_failure(Hardening *hardening, Suspect *suspect);
/* Ends the programs that this process started. */
void hardening_rest(Hardening *hardening);
void hardening_drop_cases(Hardening *hardening);
void hardening_free(Hardening *hardening);
DEFINE_AUTO(Hardening, hardening_free)
