/* Sorting a statement's blocks by their headings. */
#pragma once

#include "base/error.h"
#include "statement/page/contents.h"

/* Fills the page's title, sections, samples and is_interactive. The caller owns the arrays.
 * It fails if the blocks are of several problems. */
bool sections_sort(const Blocks *blocks, Arena *arena, Page *page, Error *err);
