/* Inputs that come with their answers from outside, and so can tell whether the description and the
 * reference are right. */
#pragma once

#include "search/engine/search.h"
#include "search/engine/subject.h"

/* Wherever they come from: a `list_source` will do. Each input is unchecked, has its name as its
 * `maker`, and has its answer unless it `lacks_answer`. The smallest should come first. */
typedef struct {
    InputSource source;
    size_t count;
} Samples;

/* First the description and the validators must accept them all. Then the reference must pass those
 * that it can finish in a share of the budget. The error names the sample, and what is at fault. */
bool samples_check(const Samples *samples, Oracle *oracle, Budget budget, SampleRecord *record,
                   Error *err);
/* After that check: a lane of them, in which the oracle answers those that have no answer. */
typedef struct {
    const Samples *samples;
    Oracle *oracle;
} CheckedSamples;
Lane samples_lane(CheckedSamples *checked);
/* Gives the evaluation the answer of the sample that has the same input, if there is one. */
bool samples_answer(const Samples *samples, Evaluation *evaluation, Error *err);
