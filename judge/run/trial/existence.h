/* Outputs that say that there is no solution. */
#pragma once

#include "base/text.h"

/* Whether one text says that there is no solution where the other does not. `word` is what says
 * it. */
bool disagree_on_existence(const char *word, bool ignores_case, Str a, Str b);
