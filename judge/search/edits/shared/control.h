/* What an `if`, an `else` or a loop governs. */
#pragma once

#include "search/edits/proposer.h"

void propose_control_edits(Proposer *proposer, const SyntaxNode *node);
