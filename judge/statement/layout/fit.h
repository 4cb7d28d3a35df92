/* Trying a description, or a draft of one, on a statement's samples. */
#pragma once

#include "statement/layout/layout.h"

/* A draft may lack bounds. `objection` gets the reason for a no, and may be NULL. */
bool text_fits(const char *text, bool is_draft, const StatementSamples *samples, Buf *objection);
/* Of a settled layout. If it fits, each value gets what was seen of it, and a kind. */
bool layout_fits(Layout *layout, const StatementSamples *samples, Arena *arena, Buf *objection);
/* Pages drop the empty line of an empty array at a sample's end. Whether the layout fits once those
 * are put back; if so, `samples` becomes a new list that has them. */
bool layout_fits_with_empty_ends(Layout *layout, StatementSamples *samples, Arena *arena);
/* The rule `s in [...]` for those characters. */
const char *letters_rule(const char *name, const char *letters, Arena *arena);
