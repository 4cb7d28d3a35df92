/* Finding the formulas and the quoted literals in a text that does not mark them. */
#pragma once

#include "base/text.h"

/* Takes and returns one line in the notation of block.h. What is marked already stays. */
const char *plain_mark_formulas(const char *text, Arena *arena);
