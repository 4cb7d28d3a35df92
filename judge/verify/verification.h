/* What verifying a problem finds. */
#pragma once

#include "grade/results/assessment.h"
#include "run/problem/features.h"
#include "verify/audit.h"
#include "verify/hole.h"

typedef struct {
    Feature feature; /* Its name and its limits. */
    int64_t least, median, most;
} FeatureSpread;

typedef struct {
    Verdict expected; /* None if its folder is named after none. */
    bool checked;     /* False if its language is not installed. */
    bool earned;
    size_t caught_by; /* How many cases it fails. */
    uint64_t ruled_groups,
        broken_groups; /* A bit for each that a rule is about, and that it breaks one in. */
} SolutionCheck;

/* Times are divided by each language's factor. */
typedef struct {
    const Assessment *slowest_accepted, *fastest_slow; /* Either may be NULL. */
    int64_t accepted_time, slow_time;
    bool accepted_was_stopped, slow_was_stopped; /* So it needs more than that. */
    int64_t
        suggested; /* 0 if the accepted time is not known, or there is no room between the two. */
} Margin;

typedef struct {
    Arena arena;
    CaseSet cases;
    Scheme scheme;
    CaseAudit *audits;
    Assessments solutions;
    SolutionCheck *checks; /* One for each solution. */
    Strings flaws;         /* In the stored cases, and in the solutions' results on them. */
    Holes holes;
    Strings warnings;
    char *outdated; /* The one among those that asks for `gen`, or NULL. */
    /* What could not be checked, each as "THING: why not". They keep it from being called sound. */
    Strings unchecked;
    Strings grounds; /* What was tried and held, each as a short line with its counts. */
    bool was_searched;

    ARRAY(FeatureSpread) spreads;
    Strings duplicates;
    ARRAY(size_t) cover; /* Cases that between them catch every wrong solution that any does. */
    bool cover_is_least; /* The search ran to its end. */
    Margin margin;
} Verification;

void verification_free(Verification *result);
DEFINE_AUTO(Verification, verification_free)
