/* Python's limits of a search, and its tolerances. A limit is written as `10**9` or `1 << 30` as
 * often as in digits. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_sentinels(Proposer *proposer, const SyntaxNode *node);
