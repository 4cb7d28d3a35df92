/* The report of `stress` and `shrink`. */
#pragma once

#include "problem/trace.h"
#include "search/shrink.h"
#include "stress/stress.h"
#include "submission/submission.h"

typedef struct {
    const Problem *problem;
    const Sandbox *sandbox;
    const Submission *submission;
    bool searched; /* By `stress`; else the input was given. */
    int64_t seed;
    StressResult result;
    ShrinkEffort effort;
    Buf original;
    char *size_before, *size_after; /* In words. */
    Trace trace;
    char *replay;
    char *saved; /* The stored case that has the input. */
    bool was_stored_already;
} Finding;

void finding_print_text(const Finding *finding);
void finding_print_json(const Finding *finding);
void finding_free(Finding *finding);
DEFINE_AUTO(Finding, finding_free)
