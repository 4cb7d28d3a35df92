/* Wishes for plain numbers. See wish.h. */
#pragma once

#include "description/generate/filler.h"

void wish_values(Filler *filler, int index, Span span);
