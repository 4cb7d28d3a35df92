/* Wishes for strings and grids. See wish.h. */
#pragma once

#include "description/generate/filler.h"

/* For all the scope's rows, with as many of each letter as the rules count. */
void wish_letters(Filler *filler, int scope);
