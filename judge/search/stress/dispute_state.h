/* What a run of several solutions against each other has found. */
#pragma once

#include "grade/results/assessment.h"
#include "search/stress/stress.h"

typedef struct {
    Assessments programs;
    CaseSet cases;
    Oracle oracle;
    Panel panel;
    Budget budget; /* As it stands after compiling. */
    bool searched; /* Else the input was given. */
    int64_t seed, count;
    bool has_compile_error; /* In a file that was named. Nothing has been run then. */
    bool was_not_shrunk;

    Stress stress;     /* Its `failure` is the input. */
    Split split;       /* On that, or on a given input that is no finding. */
    bool has_expected; /* The input is a sample, and the outputs were judged against its answer. */
    Blob expected;
    /* If there is no split, the member in which the sanitizers have found fault; or NULL. */
    const Member *undefined_in;
    const char *undefined_path;
    bool everybody_ran_all; /* Each member has had each input of the evidence. */
    Strings doubts;         /* Besides those of the evidence. */
} Dispute;
