/* The shapes of strings and grids. */
#pragma once

#include "description/generate/shapes/shape.h"

extern const Shape STRING_SHAPES[], GRID_SHAPES[], ECHO_SHAPES[];
