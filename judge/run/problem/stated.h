/* The description in the `statement` of a problem that has no `input`. */
#pragma once

#include "run/problem/roles.h"
#include "statement/reading/statement.h"

/* Whether there is one, and it accepts every stored input of up to so many bytes. If not, `why`
 * says what stands against it. The statement lives in the arena. */
bool stated_read(Roles *roles, size_t largest, Arena *arena, Statement *statement, Error *why);
/* The same, if inputs may be made by it: validators check them, or it keeps every sentence. */
bool stated_read_if_safe(Roles *roles, size_t largest, Arena *arena, Statement *statement,
                         Error *why);
/* Gives such a description to a problem that has nothing to make or edit inputs with. `problem` is
 * that of the roles. */
bool problem_take_stated(Problem *problem, Roles *roles, Arena *arena, Error *err);
