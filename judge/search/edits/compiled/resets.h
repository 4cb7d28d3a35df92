/* Edits that give a variable of C or C++ its first value, or give it that again for each test. */
#pragma once

#include "search/edits/proposer.h"

void propose_resets(Proposer *proposer, const SyntaxNode *node);
