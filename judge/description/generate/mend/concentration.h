/* Scaling an array to fit its sum leaves all values near their mean. So some inputs put the total
 * into a few rows instead, and have fewer rows where many would leave nothing to put. */
#pragma once

#include "description/generate/filler.h"

/* For the whole input, from its shapes. */
Concentration concentration_draw(Filler *filler);
/* How much of the greatest value that a summed variable can have the sizes must leave it, in per
 * cent. */
int concentration_demand(const Filler *filler);
