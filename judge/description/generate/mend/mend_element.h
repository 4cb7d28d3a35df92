/* Giving an element such as a[p] or s[r][c] a wanted value: by changing it, or by picking another.
 */
#pragma once

#include "description/generate/mend/mender.h"

/* What moves the position and the line, which may be any expressions. */
typedef bool Push(Mender *mender, const Expression *expression, Interval wanted);

/* Each returns whether the element is now as wanted. `moves` says whether its position, and its
 * line, can move. */
bool element_change(Mender *mender, const Expression *element, Interval wanted);
/* Looks at a few dozen others. */
bool element_move_nearby(Mender *mender, const Expression *element, const bool moves[2],
                         Interval wanted, Push *push);
/* Looks at all of them. */
bool element_move_anywhere(Mender *mender, const Expression *element, const bool moves[2],
                           Interval wanted, Push *push);
