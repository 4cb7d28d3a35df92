/* One operator in place of another, and signs added or dropped. */
#pragma once

#include "search/edits/proposer.h"

void propose_operator_edits(Proposer *proposer, const SyntaxNode *node);
