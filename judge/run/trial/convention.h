/* Finding out how a checker or an interactor from the command line is to be called, and that it
 * can then tell right from wrong. */
#pragma once

#include "run/problem/checker.h"
#include "run/trial/specimen.h"
#include "workspace/cases/cases.h"

/* Whether the role's program, which must have been prepared, has yet to be tried. */
bool convention_is_open(const Roles *roles, Role role);
/* Each settles its role's convention, says so if that was a guess, and fails if none works. Call
 * them before any worker starts. A checker that has only the program's outputs must need no answer.
 */
bool convention_try_interactor(Roles *roles, const Case *item, Error *err);
bool convention_try_checker(Roles *roles, const Specimens *specimens, Error *err);
/* Both, on the first few of the cases. */
bool conventions_try_on_cases(Roles *roles, const CaseSet *cases, Error *err);
/* For that case. One that compares with the answer may, if that is empty. */
bool checker_accepts_anything(Roles *roles, const Case *item);
/* Adds the first few. */
bool specimens_add_stored(Specimens *specimens, Roles *roles, const CaseSet *cases, Error *err);
void specimens_free(Specimens *specimens);
DEFINE_AUTO(Specimens, specimens_free)
