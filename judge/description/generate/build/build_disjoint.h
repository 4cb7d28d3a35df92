/* Segments and rectangles that do not meet. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void build_disjoint(Filler *filler, const Group *group);
