/* The shapes of numbers, of their order, and of targets. */
#pragma once

#include "description/generate/shapes/shape.h"

extern const Shape VALUE_SHAPES[], ORDER_SHAPES[], TARGET_SHAPES[];
