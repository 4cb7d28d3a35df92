/* The search for inputs that break the statement's bounds and pass the validators. */
#pragma once

#include "search/engine/budget.h"
#include "verify/verification.h"

bool bounds_search(Roles *roles, int64_t seed, Budget budget, Verification *result, Error *err);
