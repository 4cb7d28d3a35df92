/* Which numbers of C or C++ to declare wider, or real. */
#pragma once

#include "search/edits/proposer.h"

void propose_retypings(Proposer *proposer, const SyntaxNode *node);
