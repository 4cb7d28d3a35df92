/* A value made a little different: one more or less, doubled, clamped, or with a term added. */
#pragma once

#include "search/edits/proposer.h"

void propose_operand_edits(Proposer *proposer, const SyntaxNode *node);
