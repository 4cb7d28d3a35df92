/* Another number, character or truth. */
#pragma once

#include "search/edits/proposer.h"

void propose_literal_edits(Proposer *proposer, const SyntaxNode *node);
