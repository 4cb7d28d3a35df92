/* Reading an input strictly by a description's layout. */
#pragma once

#include "description/instance.h"

typedef enum { MISFIT_OTHER, MISFIT_NUMBER, MISFIT_IN_LINE, MISFIT_MORE_LINES } Misfit;

typedef struct {
    /* To find where a value is: reading stops at the last one of these variables within that row.
     */
    Mask wanted;
    int scope, row;
    size_t offset; /* Of that value, or of what is wrong. */
    Buf fault;
    /* For advice on a fault. */
    Misfit misfit;
    int variable;           /* Of a MISFIT_NUMBER. */
    const LayoutItem *line; /* The last that was begun, */
    int64_t repeats;        /* and how often it was read whole, with no other between. */
} Reading;

/* Fills the instance as far as the text follows the layout, and returns whether all of it does. No
 * rule is checked. */
bool instance_read(Instance *instance, Str text, Reading *reading);
