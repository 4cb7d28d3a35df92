/* A condition negated, narrowed or widened. */
#pragma once

#include "search/edits/proposer.h"

void propose_condition_edits(Proposer *proposer, const SyntaxNode *node);
