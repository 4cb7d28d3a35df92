/* Ranking values, and moving them apart. */
#pragma once

#include "description/model.h"

/* The indexes of the values from the least to the greatest, and equal ones as they come. */
int *values_ranking(const int64_t *values, int count, Arena *arena);
/* Makes them different by small moves that keep their order. They end within the range, among the
 * members if there are any, and apart from the sorted `taken`. Does nothing if there is no room. */
void values_spread(int64_t *values, size_t count, Interval range, const Numbers *members,
                   const Numbers *taken);
