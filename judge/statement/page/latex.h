/* Statements in LaTeX, as Polygon's olymp.sty and the ICPC package format have them. */
#pragma once

#include "statement/page/block.h"

bool latex_is_likely(Str text);
void latex_blocks(Str text, Arena *arena, Blocks *blocks);
