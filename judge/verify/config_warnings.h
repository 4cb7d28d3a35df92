/* Where config.yaml says one thing, and the stored cases and solutions are another. */
#pragma once

#include "verify/verification.h"

bool config_warnings_find(const Problem *problem, Verification *result, Error *err);
