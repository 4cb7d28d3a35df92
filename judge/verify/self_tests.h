/* Running the tests that a package brings for its own validators and checker. */
#pragma once

#include "verify/verification.h"

/* It also runs the answer validators, and names as unchecked what `import` has set aside. */
bool self_tests_run(Roles *roles, Verification *result, Error *err);
