/* Inputs that are unlike the stored ones, and whether the statement speaks for them. */
#pragma once

#include "search/audit/bounds_promises.h"

/* Says so if a small input has a self-loop or a repeated pair, and no stored case has; else NULL.
 */
char *unusual_pairs(const Promises *promises, const Blob *input);
/* For a `sounding_novelty`: whether that is only a number beyond the stored ones, on a side where
 * the statement gives it a bound of its own. */
bool unusual_is_allowed(const Promises *promises, const char *novelty);
