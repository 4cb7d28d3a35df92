/* A checker that gives no verdict on what one of the problem's solutions prints. */
#pragma once

#include "verify/verification.h"

/* Whether the error is of the machine, and says nothing about the checker. */
bool failure_is_hosts(const Error *failure);
/* Whether the checker has just stopped by itself, saying that the jury is beaten. */
bool failure_claims_beaten_jury(const RoleProgram *judge, const Error *failure);
/* For a solution with a `fault`. It adds a hole if that is the checker's, and else fails with it.
 */
bool checker_failure_report(Roles *roles, Verification *result, const Assessment *solution,
                            Verdict expected, Error *err);
