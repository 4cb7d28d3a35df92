/* A small failing input for each submission, which its author may be shown. */
#pragma once

#include "grade/results/assessment.h"
#include "run/problem/roles.h"

/* No example is a secret case, or most of one. Those that time out get none. Unless it is
 * `for_all`, only the first of each group that behaves alike gets one. */
bool examples_find(Roles *roles, const CaseSet *cases, Assessments *assessments, bool for_all,
                   Error *err);
