/* How unlikely a sketch is, given what its fields would hold. */
#pragma once

#include "description/infer/sketch.h"

/* That of a sketch with nothing for or against it. */
int contents_usual_cost(const Examples *examples);
/* To add to the cost of a sketch that matches all the inputs whole; never negative. `work` counts
 * the lines. */
int contents_cost(Sketch *sketch, const Examples *examples, int64_t *work);
