/* A small failing input for each submission, which its author may be shown. */
#pragma once

#include "cases/cases.h"
#include "submission/submission.h"

/* No example is a secret case, or most of one. Those that time out get none. */
bool examples_find(Roles *roles, const CaseSet *cases, Submissions *submissions, Error *err);
