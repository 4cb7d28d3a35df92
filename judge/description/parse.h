/* From a description's text to its model. docs/descriptions.md has the syntax. */
#pragma once

#include "description/model.h"

typedef struct DescriptionText {
    const char *text;
    const char *file; /* For messages, with the place where the text starts in it. */
    Place start;
} DescriptionText;

/* The result lives in the arena. `more` has further rules, and may be NULL. */
bool description_parse(DescriptionText source, const DescriptionText *more, Arena *arena,
                       const Description **result, Error *err);
/* One that may lack bounds. It can only validate. */
bool description_parse_draft(DescriptionText source, Arena *arena, const Description **result,
                             Error *err);
