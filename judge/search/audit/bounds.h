/* The search for inputs that break the statement's bounds and pass the validators. */
#pragma once

#include "search/audit/bounds_promises.h"
#include "verify/verification.h"

/* It fills `promises`, which is zeroed before and the caller's to free. */
bool bounds_search(Roles *roles, int64_t seed, Budget budget, Promises *promises,
                   Verification *result, Error *err);
