/* Whether each group's cases keep its limits. */
#pragma once

#include "verify/verification.h"

/* The cases must have been audited. It goes on to the constant answers. */
bool group_checks_run(Roles *roles, Verification *result, Error *err);
