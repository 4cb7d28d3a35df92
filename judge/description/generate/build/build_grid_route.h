/* Building and mending a route through a grid. See structure.c. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void build_grid_route(Filler *filler, const Group *group);
