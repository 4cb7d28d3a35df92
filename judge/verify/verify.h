/* Is a problem sound, and how strong is its test set? */
#pragma once

#include "cases/manifest.h"
#include "grading/row.h"
#include "problem/features.h"
#include "problem/roles.h"
#include "results/assessment.h"

/* What the validator and the reference say about one stored case. */
typedef struct {
    Stamp input;
    bool tidied; /* Programs get other bytes than the file has. */
    char *features;
    char *flaw; /* It is invalid, or its answer is wrong; else NULL. */
} CaseAudit;

typedef struct {
    Feature feature; /* Its name and its limits. */
    int64_t least, median, most;
} Spread;

typedef struct {
    Verdict expected; /* None if its folder is named after none. */
    bool checked;     /* False if its language is not installed. */
    bool earned;
    size_t caught_by; /* How many cases it fails. */
} Standing;

/* Times are divided by each language's factor. */
typedef struct {
    const Assessment *slowest_accepted, *fastest_slow; /* Either may be NULL. */
    int64_t accepted_time, slow_time;
    bool slow_was_stopped; /* So it needs more than that. */
    int64_t suggested;     /* 0 if there is no accepted solution, or no room between the two. */
} Margin;

typedef struct {
    Arena arena;
    CaseSet cases;
    Scheme scheme;
    CaseAudit *audits;
    Assessments solutions;
    Standing *standings; /* One for each solution. */
    Strings flaws;       /* What makes the problem unsound. */
    Strings warnings;
    char *outdated; /* The one among those that asks for `gen`, or NULL. */

    ARRAY(Spread) spreads;
    Strings duplicates;
    ARRAY(size_t) cover; /* Cases that between them catch every wrong solution that any does. */
    bool cover_is_least; /* The search ran to its end. */
    Margin margin;
} Verification;

bool verify_run(Roles *roles, SkipRule skip, Verification *result, Error *err);
void verification_free(Verification *result);
DEFINE_AUTO(Verification, verification_free)

/* audit.c. The texts live in the arena. `answers` asks the reference too. */
bool audit_cases(Roles *roles, const CaseSet *cases, bool answers, Arena *arena, CaseAudit **audits,
                 Error *err);
/* picture.c */
bool picture_draw(Roles *roles, Verification *result, Error *err);
/* oversights.c */
bool oversights_find(const Problem *problem, Verification *result, Error *err);
/* cover.c. `catches[row * columns + column]`; rows that no column catches are left out. `chosen`
 * has room for a column a row. Returns whether the answer is proven to be the least. */
bool cover_find(const bool *catches, size_t rows, size_t columns, size_t *chosen, size_t *count);
