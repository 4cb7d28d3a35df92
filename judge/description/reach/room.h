/* How far all the rules together let a value go. */
#pragma once

#include "description/model.h"

/* An interval for each variable. */
typedef struct {
    const Description *description;
    Interval values[MOST_VARIABLES];
} Room;

Room room_of(const Description *description);
/* Whether the rules leave the expression a row, and a value within the interval. */
bool room_allows(const Room *room, const Expression *expression, Interval wanted);
/* The value nearest to `bound` that they leave it, and at worst `known`. */
Wide room_farthest(const Room *room, const Expression *expression, Wide known, Wide bound);
/* The variables for which those answers may be too generous, because they are under a rule that
 * intervals cannot follow, such as 2 * a[i - 1] <= a, or count the rows that are. */
Mask room_uncertain(const Description *description);
