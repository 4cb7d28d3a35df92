/* Scored contests put one test into several groups, each time under another name. */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/cases.h"

/* Sets `previous` of each case to the nearest earlier one on which a program is run and judged in
 * just the same way, or to NO_CASE. */
void repeats_find(Roles *roles, const CaseSet *cases, size_t *previous);
