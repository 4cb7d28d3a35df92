/* Finding the paragraphs, lists and format blocks in the lines under one bare heading. */
#pragma once

#include "statement/page/block.h"
#include "statement/page/headings.h"

/* The text is marked (notation.h), and has each formula in one line. `is_broken` says that it may
 * have a line break on either side of one. */
void plain_prose_blocks(Str text, HeadingKind section, bool is_broken, Arena *arena,
                        Blocks *blocks);
