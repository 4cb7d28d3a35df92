/* Building balanced(s). See structure.c. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void build_balanced(Filler *filler, const Group *group);
