/* Repeated lines of several types, which a list of pictures or some cases describe. */
#pragma once

#include "statement/layout/prose/prose_draft.h"

/* The cue at hand is a picture or a case. If it starts the list of types, they become the line,
 * and the cue at hand is the list's last. */
void queries_take(Draft *draft);
/* For lines that the Input section leaves to the story. */
bool queries_take_from_story(Draft *draft);
