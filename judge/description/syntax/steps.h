/* From `if CONDITION -> EFFECTS` behind a line, and from the rules about multisets, to steps. */
#pragma once

#include "description/model.h"
#include "description/syntax/tokens.h"

typedef struct {
    Step *step;
    Phrase tokens;
} StepTail;

typedef ARRAY(StepTail) StepTails;

/* Finds the names that the layout's effects change. Call it before reading anything else. */
bool multisets_declare(Description *description, const TokenLine *lines, size_t count, Error *err);
/* Where the line's values end, and its condition or its effects start. */
const InputToken *step_start(Phrase line);
/* Gives a line that has its fields a step, if it needs one. `tail` is from step_start on. */
bool step_add(Description *description, LayoutItem *line, int scope, Phrase tail, StepTails *tails,
              Error *err);
/* Once the whole layout is known, since seen() may name any alternative. */
bool step_read(Description *description, StepTail unread, Error *err);
/* For a rule that mentions a multiset. It goes to the line that has the last of its names. */
bool step_rule_read(Description *description, Phrase tokens, Error *err);
