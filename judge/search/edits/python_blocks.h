/* The shape of a Python program: its indentation, and which branches exclude each other. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_blocks(Proposer *proposer, const SyntaxNode *node);
