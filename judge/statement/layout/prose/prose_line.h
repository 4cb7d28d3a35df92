/* Putting the values that prose mentions into the line that it describes. */
#pragma once

#include "statement/layout/prose/prose_draft.h"

/* The cue at hand is a mention. It may turn out to be a gloss, and be left out. */
void line_take_mention(Draft *draft);
/* Adds the values of the cue at hand to a line. */
void line_append(Draft *draft, Part *line);
/* Whether the cue at hand names a value that no line has yet. */
bool line_has_new_name(const Draft *draft, const Cue *cue);
/* Fills a line of which the words gave no values. */
void line_guess(Draft *draft, Part *line);
