/* From a program to its failure: found or given, then shrunk, traced, diagnosed and saved. */
#pragma once

#include "problem/trace.h"
#include "results/assessment.h"
#include "search/shrink.h"
#include "stress/stress.h"
#include "toolchain/line_map.h"

typedef struct {
    const char *input; /* A file, "-" or a stored case to start from; NULL to search. */
    StressOptions search;
    int64_t shrink_time; /* 0 to leave the input as it is. */
    bool diagnosis, save;
    bool is_slow; /* The search is for the slowest input. */
} FindingOptions;

typedef struct {
    Assessments programs; /* Just the one. */
    Source source;
    bool searched; /* By `stress`; else the input was given. */
    int64_t seed;
    StressResult result;
    ShrinkEffort effort;
    Buf original;
    char *size_before, *size_after; /* In words. */
    Trace trace;
    char *saved; /* The stored case that has the input. */
    bool was_stored_already;
    bool is_slow; /* Then the result's `failure` is the slowest input, even if that passes. */
    const char *growth;
    LineMap unreached; /* Each line once. */
} Finding;

/* A compile error is no failure here: it is the program's verdict. */
bool finding_run(Roles *roles, const char *path, const FindingOptions *options, Finding *finding,
                 Error *err);
void finding_free(Finding *finding);
DEFINE_AUTO(Finding, finding_free)
