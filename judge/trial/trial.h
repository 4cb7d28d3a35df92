/* One program and one case: the only place where a run becomes a verdict. */
#pragma once

#include "problem/checker.h"
#include "trial/outcome.h"

typedef struct {
    Roles *roles;
    Runner runner;    /* Has the last run's output. */
    Buf message;      /* Why the last run was not accepted. */
    Buf team_message; /* The same for the program's author, without what is for judges. */
} Trial;

void trial_init(Trial *trial, Roles *roles, const Program *program, Limits limits);
/* Fails where the verdict would be JE. */
bool trial_run(Trial *trial, const Case *item, Outcome *outcome, Error *err);
void trial_close(Trial *trial);
DEFINE_AUTO(Trial, trial_close)

/* Whether the output is right, by the problem's checker or comparator. */
bool output_judge(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err);
/* Of all that decides a verdict beside the program and the case: the limits, the comparator, and
 * the checker, which must have been prepared. */
Digest trial_digest(const Roles *roles);
