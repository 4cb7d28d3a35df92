/* Judging what a run does beside its output: its exit status, standard error and files. */
#pragma once

#include "base/blob.h"
#include "run/problem/checker.h"
#include "workspace/cases/case.h"
#include "workspace/config/problem.h"

/* The two texts that a ruling is about. They are borrowed. */
typedef struct {
    const Blob *expected, *got;
    Comparison comparison;
} Difference;

/* The one that a run must exit with, or STATUS_ANY. */
int case_status(const Problem *problem, const Case *item);
/* Whether the run ended by itself, and is not to be called a crash. */
bool ending_is_orderly(const RunFacts *facts, int wanted_status);
/* For a run that did. Leaves the ruling as it is if all is as expected. */
bool effects_judge(const Problem *problem, const Case *item, const Runner *runner, Ruling *ruling,
                   Difference *difference, Error *err);
