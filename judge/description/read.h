/* Reading an input strictly by a description's layout. */
#pragma once

#include "description/instance.h"

typedef struct {
    /* To find where a value is: reading stops at the last one of these variables within that row.
     */
    Mask wanted;
    int scope, row;
    size_t offset; /* Of that value, or of what is wrong. */
    Buf fault;
} Reading;

/* Fills the instance as far as the text follows the layout, and returns whether all of it does. No
 * rule is checked. */
bool instance_read(Instance *instance, Str text, Reading *reading);
