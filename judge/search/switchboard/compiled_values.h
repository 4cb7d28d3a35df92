/* The types to which the branches of an expression in C or C++ may be cast. Each is "void", or has
 * a name that no macro of the author's changes. NULL means that there is none. */
#pragma once

#include "run/syntax/tree.h"

/* The one that any expression in the node's place is converted to, whatever its own. */
const char *value_imposed_type(const SyntaxTree *tree, const SyntaxNode *node);
/* One that keeps what the node does, and what an edit of it does that is true to its traits. */
const char *value_kept_type(const SyntaxNode *node, bool is_retyped);
/* Appends the definitions of those names. */
void value_define_types(Dialect dialect, Buf *text);
/* Whether one of those is the type that it has anyway. */
bool value_is_own_type(const SyntaxNode *node, const char *type);
