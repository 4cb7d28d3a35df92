/* Filling an instance's tables, outer scopes first. */
#pragma once

#include "description/generate/filler.h"

/* False if some row has no values that keep the rules; filler->ranges.culprit may then name one. A
 * test among several is left as it is instead, for the caller to drop. */
bool fill_instance(Filler *filler);
