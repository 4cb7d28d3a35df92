/* Wishes for pairs of coordinates. See wish.h. */
#pragma once

#include "description/generate/filler.h"

/* Moves the values of the variable and of the one before it. */
void wish_points(Filler *filler, int second, Span span);
