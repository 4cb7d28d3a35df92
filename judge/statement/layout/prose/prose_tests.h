/* What prose says of the tests as a whole: their number, and what parts or ends them. */
#pragma once

#include "statement/layout/prose/prose_draft.h"

/* A value in the line counts the tests. */
void tests_take_count(Draft *draft);
/* The words seldom say on which side of a test it stands, so the samples do. */
void tests_take_empty_line(Draft *draft);
void tests_take_line_between(Draft *draft);
/* After the last cue, with the layout closed. */
void tests_finish(Draft *draft);
