/* Python's functions and methods that are confused, and arguments that they lack or should not
 * have. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_calls(Proposer *proposer, const SyntaxNode *node);
