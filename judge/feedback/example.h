/* A small failing input for each submission, which its author may be shown. */
#pragma once

#include "problem/roles.h"
#include "results/assessment.h"

/* No example is a secret case, or most of one. Those that time out get none. */
bool examples_find(Roles *roles, const CaseSet *cases, Assessments *assessments, Error *err);
