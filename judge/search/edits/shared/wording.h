/* Edits of string literals, mostly to fit the output's wording to that of the answers. */
#pragma once

#include "search/edits/proposer.h"

void propose_wordings(Proposer *proposer, const SyntaxNode *node);
