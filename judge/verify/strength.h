/* How strong a test set is, read from the verdicts and features that verifying it gave. */
#pragma once

#include "verify/verification.h"

bool strength_measure(Roles *roles, Verification *result, Error *err);
