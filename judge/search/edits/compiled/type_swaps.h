/* One written type of C or C++ for another, where nothing else must follow. */
#pragma once

#include "search/edits/proposer.h"

void propose_type_swaps(Proposer *proposer, const SyntaxNode *node);
