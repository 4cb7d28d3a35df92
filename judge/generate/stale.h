/* Whether the answers that `gen` made are still those that it would make. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/cases.h"

/* Whether the cases have no answers, and a checker from the command line is to do without. */
bool checker_judges_alone(const Problem *problem, const CaseSet *set);

/* `flaw` gets a sentence about the first input or answer that is out of date, and else stays NULL.
 */
bool answers_find_stale(Roles *roles, const CaseSet *set, Text *flaw, Error *err);
/* Fails unless there is a case, and no case has lost its answer or its input. */
bool answers_require_present(const Problem *problem, const CaseSet *set, Error *err);
/* The same, and no answer may be out of date. */
bool answers_require_current(Roles *roles, const CaseSet *set, Error *err);
