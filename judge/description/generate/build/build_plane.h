/* Building and mending the rules about points. See structure.c. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void build_polygon(Filler *filler, const Group *group);
void build_no_three_collinear(Filler *filler, const Group *group);
