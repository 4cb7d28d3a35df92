/* Edits that add a near copy of what is there: a test, a term or a statement has a missing twin. */
#pragma once

#include "search/edits/proposer.h"

void propose_echoes(Proposer *proposer, const SyntaxNode *node);
