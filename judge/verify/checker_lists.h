/* Probing a checker with outputs that are well formed: other lists, counts and claimed values. */
#pragma once

#include "verify/checker_cases.h"

/* It adds further stored answers to the cases. */
bool checker_lists_probe(Roles *roles, Verification *result, RightCases *cases, bool has_crash,
                         Error *err);
