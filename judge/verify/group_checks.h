/* What each group's cases must keep, and whether a constant answer passes one. */
#pragma once

#include "verify/verification.h"

bool group_checks_run(Roles *roles, Verification *result, Error *err);
