/* Moving a value so that it has several remainders at once. */
#pragma once

#include "description/model.h"

typedef struct {
    int64_t modulus, remainder;
} Congruence;

typedef ARRAY(Congruence) Congruences;

/* Makes `all` hold only where `next` does too. False, with no change, if no number can do both or
 * the joint modulus would pass `most`. Start from {1, 0}. */
bool congruence_join(Congruence *all, Congruence next, Wide most);
/* The number that keeps it and is nearest to `near`, within the range if any is. */
Wide congruence_nearest(Congruence congruence, Wide near, Interval range);
