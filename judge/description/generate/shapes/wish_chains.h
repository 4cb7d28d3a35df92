/* Rules such as a < a[i + 1] or r[i - 1] < l, which make values climb from row to row. */
#pragma once

#include "description/generate/filler.h"

/* Sorts the batch's wishes along each such rule. Returns whether there is one. */
bool wish_chains(Filler *filler, int scope, Span span);
