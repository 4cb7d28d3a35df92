/* The one set of edits. */
#pragma once

#include "search/edits/edit.h"

/* The cheapest first, each once, and none in code that is unused. They follow from the tree and the
 * answers alone. The tree must outlive them. */
void edits_find(const SyntaxTree *tree, const Strings *answers, Edits *edits);
