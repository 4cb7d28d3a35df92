/* Reruns a failing case with the compiler's sanitizers, to find the line at fault. */
#pragma once

#include "problem/roles.h"
#include "results/assessment.h"

/* Gives an explanation to each submission that failed a case, if only to say why there is none. */
bool explain_failures(Roles *roles, const CaseSet *cases, Assessments *assessments, Error *err);

void explain_input(Roles *roles, const Submission *submission, const Blob *input, Buf *explanation);
