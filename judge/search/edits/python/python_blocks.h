/* The shape of a Python program: its indentation, and branches that are missing. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_blocks(Proposer *proposer, const SyntaxNode *node);
