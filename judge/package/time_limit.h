/* Deriving a time limit for a package that gives none. */
#pragma once

#include "base/clock.h"
#include "grade/results/assessment.h"
#include "package/imported.h"
#include "run/problem/roles.h"
#include "workspace/cases/cases.h"
#include "workspace/config/problem.h"

/* Far above any contest's time limit. */
#define DERIVING_LIMIT (60 * SECOND)

/* Sets the imported problem's limit. `problem` is that of the roles, and `accepted` are its
 * solutions of that folder, run under DERIVING_LIMIT. */
bool time_limit_derive(Imported *imported, Roles *roles, Problem *problem, const CaseSet *cases,
                       const Assessments *accepted, Error *err);
