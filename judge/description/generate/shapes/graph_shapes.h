/* The shapes of trees and graphs. */
#pragma once

#include "description/generate/shapes/shape.h"

extern const Shape TREE_SHAPES[], GRAPH_SHAPES[], LABEL_SHAPES[];
