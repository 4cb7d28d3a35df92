/* Names a program's mistake by comparing its behaviour with the problem's known wrong solutions.
 * The program's source is never looked at. */
#pragma once

#include "results/assessment.h"
#include "search/attempt.h"

/* Diagnoses those with a wrong answer or a run-time error. If they were graded, `cases` are what
 * their outcomes stand for; `finding` is an input on which the first is known to fail. Each may be
 * NULL. With nothing to diagnose it does nothing at all. */
bool diagnose(Roles *roles, const CaseSet *cases, const Attempt *finding, Assessments *assessments,
              Error *err);
