/* Building the rules that compare a repetition's rows. See structure.c. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void build_distinct(Filler *filler, const Group *group);
void build_order(Filler *filler, const Group *group);
void build_graph(Filler *filler, const Group *group);
