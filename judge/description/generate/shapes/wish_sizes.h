/* Wishes for sizes and the number of tests. See wish.h. */
#pragma once

#include "description/generate/filler.h"

/* For the current row. */
int64_t wish_size(Filler *filler, int variable, Interval range);
