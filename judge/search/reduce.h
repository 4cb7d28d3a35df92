/* Smaller texts for an input whose format is not known. */
#pragma once

#include "base/text.h"

/* Adds those numbered from `first`, up to `count` of them. If it must be `careful`, because no
 * validator will look at them, it keeps every count in the text in step with what it counts and
 * every number's sign. */
void reduce_text(Str text, bool careful, int64_t first, int64_t count, Strings *reduced);
