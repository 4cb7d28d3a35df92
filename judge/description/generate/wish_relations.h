/* Wishes for values that follow from earlier ones. See wish.h. */
#pragma once

#include "description/generate/filler.h"

/* The values that one relation ties. */
struct Tuple {
    size_t count;
    Wide *values; /* As they were drawn. They stay so unless the new ones are all in range. */
    Interval *ranges;
    Wide most; /* How large to make them: at least 1, and mostly what all the ranges allow. */
};

/* Gives some of a batch's numbers the input's exact relation, if it has one. */
void wish_relations(Filler *filler, int scope, Span span);
/* Now and then a value that equals, or adds up to, earlier ones; else the wish as it is. */
int64_t wish_related(Filler *filler, int variable, int64_t wish, Interval range);
