/* The same parts in another order or grouping, or one of them left out. */
#pragma once

#include "search/edits/proposer.h"

void propose_arrangement_edits(Proposer *proposer, const SyntaxNode *node);
