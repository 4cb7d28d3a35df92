/* Keeps a reference that is slow on large inputs, such as a brute force, from stalling a search. */
#pragma once

#include "cases/case.h"
#include "problem/roles.h"

/* Like roles_solve, but the case may be left without an answer. */
bool roles_solve_if_quick(Roles *roles, Case *item, Error *err);
