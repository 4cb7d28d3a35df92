/* Numbers that stand for "more than any": infinities, the limits of a search, and first values of a
 * minimum or a maximum. Python's are written as `10**9` or `1 << 30` as often as in digits. */
#pragma once

#include "search/edits/proposer.h"

void propose_python_sentinels(Proposer *proposer, const SyntaxNode *node);
