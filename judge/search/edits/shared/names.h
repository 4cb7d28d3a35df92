/* Another variable, member or function. */
#pragma once

#include "search/edits/proposer.h"

void propose_name_edits(Proposer *proposer, const SyntaxNode *node);
