/* Gives values to the numbers that may pass 64 bits, once all else is filled. */
#pragma once

#include "description/generate/filler.h"

/* False if one has no value left; the filler's culprit is then the rule in the way, if known. */
bool fill_big_numbers(Filler *filler);
