/* Pushing the value that an expression should have down to the cells that make it up. */
#pragma once

#include "description/generate/mend/mender.h"

#define HOLDS ((Interval){1, 1})

/* Brings the expression, in the current row, into the interval or as near as it can. Returns
 * whether it is there. */
bool mend_push(Mender *mender, const Expression *expression, Interval wanted);
/* The same, but nothing changes unless it gets there. */
bool mend_push_or_undo(Mender *mender, const Expression *expression, Interval wanted);
