/* The values that the shapes ask for. They are written into the columns, and fill.c then moves each
 * to the nearest that the rules allow. */
#pragma once

#include "description/generate/filler.h"

/* For the rows of one batch, within the filler's hull. Sizes are left out. */
void wish_batch(Filler *filler, int scope, Span span);
/* For the current row. */
int64_t wish_size(Filler *filler, int variable, Interval range);
/* Now and then a value that equals, or adds up to, earlier ones; else the wish as it is. */
int64_t wish_related(Filler *filler, int variable, int64_t wish, Interval range);
