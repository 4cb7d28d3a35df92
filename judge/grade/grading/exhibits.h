/* The texts that reports show beside the results: the inputs of failed cases, and sources. */
#pragma once

#include "grade/grading/grading.h"
#include "grade/results/assessment.h"

void grading_collect_inputs(Grading *grading, const CaseSet *cases);
void grading_collect_listings(Grading *grading);
/* What that failure's case gives a program. */
const char *grading_input(const Grading *grading, const Assessment *graded,
                          const CaseFailure *failure);
