/* What a statement's formulas say about its input, whatever its language. */
#pragma once

#include "statement/page/contents.h"
#include "statement/reading/formulas_found.h"

/* The result lives in the arena. */
Formulas formulas_read(const Page *page, Arena *arena);
/* What stands in a rule for the name of that number. */
char *formula_marker(size_t name);
