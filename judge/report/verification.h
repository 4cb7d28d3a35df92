/* The report of `verify`. */
#pragma once

#include "verify/verification.h"

void verification_print(const Problem *problem, const Sandbox *sandbox, const Verification *result);
json_t *verification_json(const Problem *problem, const Verification *result);
