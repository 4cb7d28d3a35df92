/* Statements in Markdown, with formulas in TeX and any HTML. */
#pragma once

#include "base/error.h"
#include "statement/page/block.h"

/* Whether the text has a heading or a fence, which HTML and copied text do not have. */
bool markdown_has_structure(Str text);
/* As html_blocks. */
bool markdown_blocks(Str text, Arena *arena, Blocks *blocks, Blocks *surroundings, Error *err);
