/* Edits that have an expression of C or C++ computed in another type. */
#pragma once

#include "search/edits/proposer.h"

void propose_conversions(Proposer *proposer, const SyntaxNode *node);
