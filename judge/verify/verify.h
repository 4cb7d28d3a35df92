/* Is a problem sound, and how strong is its test set? */
#pragma once

#include "grade/grading/row.h"
#include "verify/verification.h"

bool verify_run(Roles *roles, SkipRule skip, Verification *result, Error *err);
