/* Where a counting loop starts, which way it runs, and the rounds that it skips. */
#pragma once

#include "search/edits/proposer.h"

void propose_loop_edits(Proposer *proposer, const SyntaxNode *node);
