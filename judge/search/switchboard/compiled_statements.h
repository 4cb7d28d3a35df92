/* What keeps statements of C or C++ from being copied or put in braces. */
#pragma once

#include "run/syntax/tree.h"

bool text_has_directive(Str text);
/* Whether the text is any number of whole statements that declare nothing. */
bool text_is_statements(const char *text);
bool statement_declares(const SyntaxTree *tree, const SyntaxNode *statement);
/* A label may stand only once in its function, and a case once in its switch. */
bool statements_have_label(const SyntaxNode *first, const SyntaxNode *last);
/* Whether a macro that it ends with makes something more. */
bool statement_spills(const SyntaxNode *statement);
bool block_has_own_end(const SyntaxTree *tree, const SyntaxNode *node);
/* Whether its bytes are in the same text as the block's, and not in a macro. */
bool block_has_text_of(const SyntaxNode *block, const SyntaxNode *statement);
/* The innermost block around the node or within it that has the bytes between its braces. */
const SyntaxNode *block_around(const SyntaxTree *tree, const SyntaxNode *node, Bytes bytes);
