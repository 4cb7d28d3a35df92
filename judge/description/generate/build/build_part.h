/* Building substring(t, s) and subsequence(t, s). See structure.c. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void build_substring(Filler *filler, const Group *group);
void build_subsequence(Filler *filler, const Group *group);
