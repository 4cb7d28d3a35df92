/* The shapes of strings and grids. */
#pragma once

#include "description/generate/shape.h"

extern const Shape STRING_SHAPES[], GRID_SHAPES[], ECHO_SHAPES[];
