/* Reruns a failing case with the compiler's sanitizers, to find the line at fault. */
#pragma once

#include "cases/cases.h"
#include "submission/submission.h"

/* Gives an explanation to each submission that failed a case, if only to say why there is none. */
bool explain_failures(Roles *roles, const CaseSet *cases, Submissions *submissions, Error *err);
