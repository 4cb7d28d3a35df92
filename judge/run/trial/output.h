/* Whether what a run has produced is right. */
#pragma once

#include "run/problem/checker.h"

/* Whether the output is right, by the problem's checker or comparator. */
bool output_judge(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err);

/* The same for the output of the reference, which has just solved the case, and for its effects. */
bool reference_judge(Roles *roles, const Case *item, const Blob *output, Ruling *ruling,
                     Error *err);
/* A testlib interactor may only take notes, and leave the judging to a checker. The ruling is the
 * interactor's own at first. */
bool interactor_log_judge(Roles *roles, const Case *item, const Blob *log, Ruling *ruling,
                          Error *err);
