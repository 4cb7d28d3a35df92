/* From the cues of an Input section to a tree of lines, repetitions and tests. */
#pragma once

#include "statement/layout/prose/prose_draft.h"

/* The layout that the decisions lead to, or one with no root. It notes their options. */
Layout tree_build(const Cues *cues, const Cues *story, Decisions *decisions, Arena *arena);
