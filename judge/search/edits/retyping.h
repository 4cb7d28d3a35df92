/* Edits that give declarations of C or C++ another type. */
#pragma once

#include "search/edits/proposer.h"

void propose_retypings(Proposer *proposer, const SyntaxNode *node);
/* `long long`, or the program's own name for it if that is known at the node. */
const char *wide_type_name(Proposer *proposer, const SyntaxNode *node);
/* Of a size that an overflow is likely in. */
bool type_is_narrow(ValueType type);
