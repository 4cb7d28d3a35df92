/* Statements that were typed, or copied from a browser or a PDF. */
#pragma once

#include "statement/page/block.h"

/* Adds a sentence to the doubts for each guess at what the copy lost. */
void plain_blocks(Str text, Arena *arena, Blocks *blocks, Strings *doubts);
/* Does the same for the formulas of blocks from any format, if none of them is marked. */
void plain_mark_blocks(Blocks *blocks, Arena *arena, Strings *doubts);
