/* Wishes for plain numbers. See wish.h. */
#pragma once

#include "description/generate/filler.h"

/* Within the hull. Where nothing else has a size, the size is that of the numbers. */
Interval wish_value_range(const Filler *filler, int variable);
void wish_values(Filler *filler, int index, Span span);
