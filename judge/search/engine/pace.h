/* Keeps a reference that is slow on large inputs, such as a brute force, from stalling a search. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/case.h"

/* What tells whether it may be slow. Its cost is left at 0. */
SlowInput pace_measure(const Blob *input);
/* 0 unless the program has been slow on an input that is no larger. */
double pace_expected_cost(const Pace *pace, SlowInput input);
/* The CPU time after which a run is given up. */
int64_t pace_allowance(const Pace *pace, SlowInput input, double time_factor);
/* Adds a run that took `cost`, and says whether it was slow. The input's own cost is what a whole
 * run is thought to take. */
bool pace_note(Pace *pace, SlowInput input, int64_t cost, bool has_finished);

/* Like roles_solve, but the case may be left without an answer. */
bool roles_solve_if_quick(Roles *roles, Case *item, Error *err);
/* The same for one input, which gets about that time. It lacks its answer too if it is so large
 * that a brute force may crash on it. */
bool roles_solve_if_able(Roles *roles, Case *item, int64_t time, Error *err);
