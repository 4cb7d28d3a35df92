/* The claims about strings, grids, words and decimals. */
#pragma once

#include "statement/claims/context.h"

/* A value that the samples show as a whole number gets the kind that the words give it, if they
 * call it a string or a real number. So these claims are found before the others. */
Claims string_claims_find(ClaimContext *context);
