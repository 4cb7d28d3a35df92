/* Whether printing one fixed text passes a whole group, or the whole problem. */
#pragma once

#include "verify/verification.h"

bool constant_answers_find(Roles *roles, Verification *result, Error *err);
