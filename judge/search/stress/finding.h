/* From a program to its failure: found or given, then shrunk, saved, traced and diagnosed. */
#pragma once

#include "grade/results/assessment.h"
#include "run/problem/trace.h"
#include "run/toolchain/line_map.h"
#include "search/engine/certainty.h"
#include "search/stress/stress.h"

typedef struct {
    const char *input;      /* A file, "-" or a stored case to start from; NULL to search. */
    const Samples *samples; /* They vouch for the reference, and are tried first; or NULL. */
    int64_t seed, count;
    Budget budget;       /* For all of it. */
    int64_t search_time; /* At most, within that; 0 for all of it. */
    int64_t shrink_time; /* Likewise; but 0 leaves the input as it is. */
    bool is_plain;       /* With no other build. */
    bool diagnosis;
    const Problem *save_to; /* As config.yaml has it, whatever the options have changed; or NULL. */
    bool leaves_time;       /* The caller has a use for some of the budget. */
    bool is_slow;           /* The search is for the slowest input. */
    bool needs_certainty;   /* An output that may be right too is no finding. */
} FindingOptions;

typedef struct {
    Assessments programs; /* Just the one. */
    Source source;
    Oracle oracle;
    Subject subject;
    Budget budget; /* As it stands after compiling. */
    bool searched; /* By `stress`; else the input was given. */
    int64_t seed, count;
    Stress stress;
    char *size_before, *size_after; /* In words. */
    Trace trace;
    char *saved; /* The stored case that has the input. */
    bool was_stored_already, saved_original;
    bool was_not_shrunk; /* On request. */
    char *not_saved;     /* Why not. */
    bool is_slow;        /* Then the `failure` is the slowest input, even if that passes. */
    const char *growth;
    bool knows_unreached;
    LineMap unreached; /* Each line once. */
} Finding;

/* Whether all that it has found is an output that differs, where several are right. */
static inline bool finding_only_differs(const Finding *finding)
{
    return finding->stress.found &&
           evaluation_only_differs(finding->oracle.problem, &finding->stress.failure);
}

/* Side by side, and the submission only into the cache. */
bool build_with_roles(Roles *roles, const Submission *submission, unsigned wanted, Error *err);
/* A compile error is no failure here: it is the program's verdict. The finding may not be moved. */
bool finding_run(Roles *roles, const char *path, const FindingOptions *options, Finding *finding,
                 Error *err);
void finding_free(Finding *finding);
DEFINE_AUTO(Finding, finding_free)
