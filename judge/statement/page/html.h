/* Statements in HTML, as served or as a browser saves them. */
#pragma once

#include "base/error.h"
#include "statement/page/block.h"

/* The text is UTF-8. Where the page marks which part is the statement, the rest goes to
 * `surroundings`, since it may have the limits. Those also get the page's title, as a heading. */
bool html_blocks(Str text, Arena *arena, Blocks *blocks, Blocks *surroundings, Error *err);
