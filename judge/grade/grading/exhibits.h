/* The texts that reports show beside the results: the inputs of failed cases, and sources. */
#pragma once

#include "grade/grading/grading.h"
#include "grade/results/assessment.h"

/* A case's arguments and files, as lines to stand in front of its input. `text` starts empty. */
void exhibit_extras(const CaseExtras *extras, bool has_input, Buf *text);
void grading_collect_inputs(Grading *grading, const CaseSet *cases);
void grading_collect_listings(Grading *grading);
/* What that failure's case gives a program. */
const char *grading_input(const Grading *grading, const Assessment *graded,
                          const CaseFailure *failure);
