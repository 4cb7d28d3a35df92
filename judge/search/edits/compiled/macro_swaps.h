/* Edits that use one of the author's macros for another, such as `rep1` for `rep`. */
#pragma once

#include "search/edits/proposer.h"

void propose_macro_swaps(Proposer *proposer, const SyntaxNode *node);
