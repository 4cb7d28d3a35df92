/* Python's texts that are compared or printed, where no answer shows what they should be. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_texts(Proposer *proposer, const SyntaxNode *node);
