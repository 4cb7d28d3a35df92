/* Building symmetric(a), antisymmetric(a) and diagonal(a) == 0. See structure.c. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void draw_symmetric(Filler *filler, const Group *group);
void build_symmetric(Filler *filler, const Group *group);
void build_antisymmetric(Filler *filler, const Group *group);
void build_diagonal(Filler *filler, const Group *group);
