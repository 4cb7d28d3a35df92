/* Formulas that the author of a page left unmarked, or marked in pieces or as code. */
#pragma once

#include "statement/page/contents.h"

/* Puts them between dollars, in all sections but the notes. */
void unmarked_find_formulas(Page *page, Arena *arena);
