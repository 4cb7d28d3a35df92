/* Smaller texts for an input whose format is not known. */
#pragma once

#include "base/text.h"

/* Adds those numbered from `first`, up to `count` of them: without runs of lines, of tokens or of
 * letters, with or without a number that counts them, and with smaller numbers. One that does not
 * work out is NULL. If it must be `careful`, because no validator will look at them, it only lowers
 * numbers that are too large to count anything. */
void reduce_text(Str text, bool careful, int64_t first, int64_t count, Strings *reduced);
