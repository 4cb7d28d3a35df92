/* Inferring a description for a problem that has none. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "description/generate/fill_plan.h"
#include "description/infer/examples.h"
#include "description/infer/guess_rules.h"
#include "run/problem/roles.h"
#include "workspace/config/problem.h"

/* Adds the stored inputs of up to so many bytes. */
bool examples_add_stored(Examples *examples, Roles *roles, size_t largest, Error *err);
/* It lives in the arena. NULL if none fits. */
const FillPlan *guess_description(const Examples *examples, InferMode mode, Arena *arena);
/* For a problem with no description, generator or editor of its own: from its statement, or else,
 * if it has validators, from its cases. If none fits and the validators are strict, it `is_guessed`
 * all the same, and its inputs are edited as text. Generators that lines of its plan name stay.
 * `problem` is that of the roles. */
bool problem_guess(Problem *problem, Roles *roles, Arena *arena, Error *err);
