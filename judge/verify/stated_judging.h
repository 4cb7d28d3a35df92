/* Holds the way that outputs are compared against what the statement says about right outputs. */
#pragma once

#include "verify/verification.h"

/* A problem with a checker is left to the checker's probes. Needs the result's cases. */
bool stated_judging_check(Roles *roles, Verification *result, Error *err);
