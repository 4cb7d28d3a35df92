/* Keeps a reference that is slow on large inputs, such as a brute force, from stalling a search. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/case.h"

/* Like roles_solve, but the case may be left without an answer. */
bool roles_solve_if_quick(Roles *roles, Case *item, Error *err);
/* The same for one input, which gets about that time. It lacks its answer too if it is so large
 * that a brute force may crash on it. */
bool roles_solve_if_able(Roles *roles, Case *item, int64_t time, Error *err);
