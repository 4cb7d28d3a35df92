/* Building xor_independent(a). See structure.c. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void build_independent(Filler *filler, const Group *group);
