/* Remainders by the program's modulus, and divisions that round up or are avoided. */
#pragma once

#include "search/edits/proposer.h"

void propose_remainder_edits(Proposer *proposer, const SyntaxNode *node);
