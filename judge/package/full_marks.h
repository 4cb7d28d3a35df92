/* On a Polygon test without points, quitp(0) may be the most that the checker ever gives, or may
 * mean a wrong answer. That matters, for other tests' points can depend on it. What the checker
 * gives the jury's own answer tells which. */
#pragma once

#include "package/imported.h"
#include "run/problem/roles.h"

/* A case on which the jury gets more than quitp(0) is given that as its full mark. The roles are
 * those of a draft that has the cases. */
bool full_marks_measure(Imported *imported, Roles *roles, Error *err);
