/* Keeping all_different row by row, where other rules move the values that its builder wished for.
 */
#pragma once

#include "description/generate/filler.h"
#include "description/key_set.h"

/* Starts the set anew for the current group, with the values of earlier scopes. */
void pool_enter(Filler *filler, const Property *property, KeySet *pool);
/* Whether the variable's value in the row is in the set, or earlier in the row. */
bool pool_has(const Filler *filler, const Property *property, const KeySet *pool, int variable,
              int row);
void pool_add_row(const Filler *filler, const Property *property, KeySet *pool, int row);
