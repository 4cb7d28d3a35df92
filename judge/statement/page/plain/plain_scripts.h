/* Exponents and subscripts that a copy has put on the line, as in 105 and ai. */
#pragma once

#include "statement/page/block.h"

/* Puts them back in the formulas of the blocks. Each guess at a value adds a doubt. */
void plain_restore_scripts(Blocks *blocks, Arena *arena, Strings *doubts);
