/* Wishes for words and alternatives. See wish.h. */
#pragma once

#include "description/generate/filler.h"

void wish_kinds(Filler *filler, int variable, Span span);
