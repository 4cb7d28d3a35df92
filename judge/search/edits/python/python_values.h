/* A Python value that was taken for another: a position for its element, or a number for a length.
 * Also one slip that a statement repeats. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_values(Proposer *proposer, const SyntaxNode *node);
