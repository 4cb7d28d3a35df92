/* Statements in HTML, as served or as a browser saves them. */
#pragma once

#include "base/error.h"
#include "statement/page/block.h"

/* The text is UTF-8. `surroundings` gets the page's title as a heading, and then the whole page
 * with its margins, where the limits may be. */
bool html_blocks(Str text, Arena *arena, Blocks *blocks, Blocks *surroundings, Error *err);
