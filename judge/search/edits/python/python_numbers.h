/* Python's arithmetic: floats where whole numbers were meant, rounding, and powers. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_numbers(Proposer *proposer, const SyntaxNode *node);
