/* Building palindrome(s), rearrangement(a, b) and parents(p). See structure.c. */
#pragma once

#include "description/generate/filler.h"
#include "description/rules/group.h"

void build_palindrome(Filler *filler, const Group *group);
void build_rearrangement(Filler *filler, const Group *group);
void build_parents(Filler *filler, const Group *group);
