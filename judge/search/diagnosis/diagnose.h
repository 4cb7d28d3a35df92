/* Names a program's mistake by comparing its behaviour with the problem's known wrong solutions.
 * The program's source is never looked at. */
#pragma once

#include "grade/results/assessment.h"
#include "search/diagnosis/catalogue.h"

/* Diagnoses those with a wrong answer or a run-time error. If they were graded, `cases` are what
 * their outcomes stand for; `finding` is an input on which the first is known to fail. Each may be
 * NULL. With nothing to diagnose it does nothing at all. */
bool diagnose(Roles *roles, const CaseSet *cases, const Case *finding, Assessments *assessments,
              Error *err);
/* The same for one program. `named` gets the known solution that it behaves like, or NO_CASE. */
bool diagnose_subject(Catalogue *catalogue, Subject *subject, const Outcome *graded,
                      const Case *finding, size_t *named, Diagnosis *evidence, Error *err);
