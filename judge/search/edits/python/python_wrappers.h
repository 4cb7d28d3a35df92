/* What is put round a Python value or taken off it: a conversion, a sort, a copy, a slice. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_wrappers(Proposer *proposer, const SyntaxNode *node);
