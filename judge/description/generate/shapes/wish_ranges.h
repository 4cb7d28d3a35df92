/* Wishes for ranges and positions. See wish.h. */
#pragma once

#include "description/generate/filler.h"

/* Moves the values of the variable, and of the one that it follows. */
void wish_range(Filler *filler, int second, Span span);
/* `turn` counts the positions that come before this one in a row. */
void wish_far(Filler *filler, int variable, int turn, Span span);
