/* Python statements that are missing, are left over, or have no effect. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_statements(Proposer *proposer, const SyntaxNode *node);
