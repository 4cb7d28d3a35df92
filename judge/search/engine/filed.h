/* A problem's own solutions, by whether they are meant to pass. */
#pragma once

#include "grade/results/assessment.h"
#include "run/problem/roles.h"
#include "search/engine/budget.h"

typedef enum { FILED_AS_RIGHT, FILED_AS_WRONG } Filing;

/* The verdict that its rules under `expect` demand or, without one, its folder does. WA stands for
 * any loss of points, and none for no demand. The name is below the submissions folder. */
Verdict filed_verdict(const Problem *problem, const char *name);
/* One whose rules speak only of its points, or of some cases, counts as wrong. */
bool filed_as(const Problem *problem, const char *name, Filing filing);
bool filed_find(Submissions *found, const Roles *roles, Filing filing, Error *err);
/* Compiles them a few at a time, and fails once the budget's cutoff has passed. */
bool filed_build(Assessments *built, const Roles *roles, Filing filing, Budget budget, Error *err);
/* Whether a wrong one gets away with these outcomes: it fails no case, or none that its rules
 * count. */
bool filed_gets_away(const Problem *problem, const char *name, const Scheme *scheme,
                     const Outcome *outcomes);
