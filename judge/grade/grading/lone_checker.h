/* Grading on cases that have no answers, by a checker from the command line. */
#pragma once

#include "grade/submission/submission.h"
#include "run/problem/roles.h"
#include "workspace/cases/cases.h"

/* Tries the checker on the first program's outputs. Fails if it needs answers. */
bool lone_checker_try(Roles *roles, const CaseSet *cases, const Submissions *list, Error *err);
/* Tries a plain interactor from the command line on the first submission that builds. */
bool lone_interactor_try(Roles *roles, const CaseSet *cases, const Submissions *list, Error *err);
