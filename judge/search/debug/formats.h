/* printf's and scanf's conversions. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    size_t start, end; /* In the literal's text. */
} Conversion;

typedef ARRAY(Conversion) Conversions;

/* Those that take an argument. */
void conversions_find(Str literal, Conversions *conversions);
