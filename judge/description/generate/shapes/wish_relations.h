/* Wishes for values that follow from earlier ones. See wish.h. */
#pragma once

#include "description/generate/filler.h"

/* Gives some of a batch's numbers the input's exact relation, if it has one. */
void wish_relations(Filler *filler, int scope, Span span);
/* Now and then a value that equals, or adds up to, earlier ones; else the wish as it is. */
int64_t wish_related(Filler *filler, int variable, int64_t wish, Interval range);
