/* Building prime(p) and power_of_two(n). See structure.c. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void build_class(Filler *filler, const Group *group);
