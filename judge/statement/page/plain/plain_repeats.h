/* Formulas that a browser's copy gives more than once in a line. */
#pragma once

#include "base/text.h"

typedef enum {
    REPEATS_NONE,
    REPEATS_FLAT,     /* 1≤n≤1051≤n≤105 */
    REPEATS_WITH_TEX, /* 1≤n≤1051 \le n \le 10^51≤n≤105 */
} Repeats;

Repeats plain_find_repeats(Str text);
/* Appends the text with each formula once and marked (notation.h), as TeX if that is there. */
void plain_undo_repeats(Str text, Repeats repeats, Buf *out);
