/* Where brackets are needed. */
#pragma once

#include "run/syntax/tree.h"

/* The binding of what has no operator. */
enum { TIGHTEST = 100 };

/* How tightly a binary operator holds its operands: more is tighter. "?" is the choice, and "unary"
 * a sign. */
int operator_binding(Dialect dialect, const char *operator);
/* Its outermost operator, as `operator_binding` takes it; or NULL. */
const char *operator_of(const SyntaxNode *node);
/* That of the loosest operator that may stand in the node's place without brackets. */
int binding_needed(Dialect dialect, const SyntaxNode *node);
