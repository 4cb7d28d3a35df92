/* Keeps a reference that is slow on large inputs, such as a brute force, from stalling a search. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/case.h"

/* Like roles_solve, but the case may be left without an answer. */
bool roles_solve_if_quick(Roles *roles, Case *item, Error *err);
