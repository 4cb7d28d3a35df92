/* Texts in which a word overlaps itself. */
#pragma once

#include "base/text.h"
#include "gauntlet/kit.h"

/* Fills the text with copies of the word, which is not empty. Some share a border with the one
 * before, and some break off: a matcher has to fall back at each of those. */
void overlaps_fill(KitRandom *random, Str word, char *text, size_t length);
