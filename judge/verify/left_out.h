/* What lies among a problem's solutions and may be one, but is never run. */
#pragma once

#include "verify/verification.h"

/* Why, for a message that has named it. */
#define LEFT_OUT_CAUSE "it is no program that can be run here"

/* The paths of those in the folders that are named after a verdict or have a rule under `expect`.
 */
bool left_out_find(const Roles *roles, Strings *paths, Error *err);
/* Lists them as not checked. */
bool left_out_check(const Roles *roles, Verification *result, Error *err);
