/* Testing the checker with outputs that are known to be wrong. */
#pragma once

#include "verify/verification.h"

bool checker_probes_run(Roles *roles, Verification *result, Error *err);
