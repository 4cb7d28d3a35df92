/* The bounds, the steps and the direction of Python's ranges and slices. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_ranges(Proposer *proposer, const SyntaxNode *node);
