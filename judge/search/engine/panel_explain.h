/* From a split that a search has found to a small input, on which everybody is heard. */
#pragma once

#include "search/engine/panel.h"
#include "search/engine/shrink.h"

/* Shrinks the input with two members, and then hears everybody on it, as far as the budget
 * goes. The split is always that of the input that is left, and has no sides if that
 * turns out to be a known one. `effort` may be NULL. */
bool panel_explain(Panel *panel, Budget budget, bool shrinks, Evaluation *finding, Split *split,
                   ShrinkEffort *effort, Error *err);
