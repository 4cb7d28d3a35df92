/* The values that the shapes ask for. They are written into the columns, and fill.c then moves each
 * to the nearest that the rules allow. */
#pragma once

#include "description/generate/filler.h"

/* For the rows of one batch, within the filler's hull. Sizes are left out. */
void wish_batch(Filler *filler, int scope, Span span);
