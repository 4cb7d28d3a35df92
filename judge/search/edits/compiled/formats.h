/* Edits of how C and C++ read and print a value. */
#pragma once

#include "search/edits/proposer.h"

void propose_formats(Proposer *proposer, const SyntaxNode *node);
