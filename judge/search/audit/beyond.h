/* What `verify --search` looks for beyond the stored cases. */
#pragma once

#include "verify/verification.h"

bool search_beyond_cases(Roles *roles, int64_t seed, int64_t time, Verification *result,
                         Error *err);
