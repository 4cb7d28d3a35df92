/* From a program to its failure, the plain causes, the lines to suspect and a fix. */
#pragma once

#include "base/memory.h"
#include "grade/results/assessment.h"
#include "run/problem/roles.h"
#include "search/debug/check_fix.h"
#include "search/stress/stress.h"

typedef struct {
    Budget budget;
    int64_t seed;
    bool keeps_secrets;  /* The fix goes to the author, so it takes no text from a secret answer. */
    const Case *failure; /* One that is known already, or NULL. */
    const Samples *first;   /* They are tried before the cases; or NULL. */
    const Samples *samples; /* Those and the cases, if the reference is to be checked on them. */
} DebugOptions;

typedef struct {
    int file, line;
    double score;
} Suspect;

typedef struct {
    Source source;
    Study study; /* Its first witness is the failure, unless that is only undefined behaviour. */
    bool is_found;
    Stress stress;           /* Its evidence has the stored cases too. */
    size_t stored;           /* The stored cases that the program met. */
    int64_t searched;        /* The fresh inputs. */
    const char *refusal;     /* Why no fix was looked for, or NULL. */
    ARRAY(Suspect) suspects; /* The likeliest first. */
    Fix fix;
    int64_t time;
    bool is_out_of_time; /* The search for a fix was cut short. */
} Debugging;

/* Why the program's lines cannot be looked at, or NULL. */
const char *debug_refusal(const Problem *problem, const Program *program);
/* `cases` may be NULL. The result may not be moved. */
bool debug_run(Roles *roles, const CaseSet *cases, const Assessment *built,
               const DebugOptions *options, Debugging *result, Error *err);

typedef struct {
    int line;
    Str before, after; /* Without their indents. */
} ChangedLine;

/* The next one after `change->line`, which starts at 0. */
bool fix_next_change(const Debugging *result, ChangedLine *change);
void debugging_free(Debugging *result);
DEFINE_AUTO(Debugging, debugging_free)
