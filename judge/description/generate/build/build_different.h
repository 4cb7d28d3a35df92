/* Building the rules on how often values occur. See structure.c. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void build_all_different(Filler *filler, const Group *group);
void build_each_occurs(Filler *filler, const Group *group);
void build_contains_all(Filler *filler, const Group *group);
void build_at_most_different(Filler *filler, const Group *group);
