/* Parts that Python's conditions lack: about containers, about parity, or like one that they have.
 */
#pragma once

#include "search/edits/proposer.h"

void propose_python_conditions(Proposer *proposer, const SyntaxNode *node);
