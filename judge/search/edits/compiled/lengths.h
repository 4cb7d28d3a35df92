/* Edits of the lengths of arrays in C and C++. */
#pragma once

#include "search/edits/proposer.h"

void propose_lengths(Proposer *proposer, const SyntaxNode *node);
