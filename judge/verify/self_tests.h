/* Running the tests that a package brings for its own validators and checker. */
#pragma once

#include "verify/verification.h"

bool self_tests_run(Roles *roles, Verification *result, Error *err);
