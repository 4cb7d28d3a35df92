/* Asking a problem's program to turn an input into a text. Every error names the program. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/case.h"

/* A kit program gets the words as its request. Any other gets its own arguments and, if it is an
 * editor, the words behind them. */
bool roles_request(Roles *roles, Role role, const Strings *words, const Blob *input, Blob *reply,
                   Error *err);
/* Gives the case its answer, which is empty if the problem needs no reference. */
bool roles_solve(Roles *roles, Case *item, Error *err);
/* One run of a reference that is no kit program. Its runner has all that it did. It fails only if
 * the reference does not end by itself. */
bool roles_run_reference(Roles *roles, const Case *item, RoleProgram **reference, Error *err);
/* Empty without a tracer. */
bool roles_trace(Roles *roles, const Blob *input, Blob *trace, Error *err);
