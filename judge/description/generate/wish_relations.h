/* Wishes for values that follow from earlier ones. See wish.h. */
#pragma once

#include "description/generate/filler.h"

/* Now and then a value that equals, or adds up to, earlier ones; else the wish as it is. */
int64_t wish_related(Filler *filler, int variable, int64_t wish, Interval range);
