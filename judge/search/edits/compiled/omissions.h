/* Edits that add a statement which is often forgotten in C or C++. */
#pragma once

#include "search/edits/proposer.h"

void propose_omissions(Proposer *proposer, const SyntaxNode *node);
