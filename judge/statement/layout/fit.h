/* Trying a description, or a draft of one, on a statement's samples. */
#pragma once

#include "statement/layout/layout.h"

/* A draft may lack bounds. `objection` gets the reason for a no, and may be NULL. */
bool text_fits(const char *text, bool is_draft, const StatementSamples *samples, Buf *objection);
/* Of a settled layout. If it fits, each value gets what was seen of it, and a kind. */
bool layout_fits(Layout *layout, const StatementSamples *samples, Arena *arena, Buf *objection);
/* The rule `s in [...]` for those characters. */
const char *letters_rule(const char *name, const char *letters, Arena *arena);
