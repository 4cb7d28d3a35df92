/* What `verify --search` looks for beyond the stored cases. */
#pragma once

#include "verify/verification.h"

/* Adds holes, grounds and what is left unchecked to a finished verification, all within that time.
 * It stores nothing in the workspace, and fails only if it is interrupted. */
bool search_beyond_cases(Roles *roles, int64_t seed, int64_t time, Verification *result,
                         Error *err);
