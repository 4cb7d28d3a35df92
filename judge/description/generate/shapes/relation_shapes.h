/* The shapes of relations between values. */
#pragma once

#include "description/generate/shapes/shape.h"

/* The values that one relation ties. */
struct Tuple {
    size_t count;
    Wide *values; /* As they were drawn. They stay so unless the new ones are all in range. */
    Interval *ranges;
    Wide most; /* How large to make them: at least 1, and mostly what all the ranges allow. */
};

extern const Shape RELATION_SHAPES[];
