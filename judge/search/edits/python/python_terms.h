/* What the families of edits for Python ask of its tree, and write with. */
#pragma once

#include "search/edits/proposer.h"
#include "search/edits/shapes.h"

/* A call's argument of that number that has no keyword, or NULL. The call may be NULL. */
const SyntaxNode *python_argument(const SyntaxNode *call, int number);
int python_argument_count(const SyntaxNode *call);
/* The KEYWORD of that name among a call's arguments, or NULL. */
const SyntaxNode *python_keyword(const SyntaxNode *call, const char *name);
/* What a method is called on, or NULL. */
const SyntaxNode *python_receiver(const SyntaxNode *call);
/* Whether the node's type, without its parts, is one of the words: "list", "set", "str"... A type
 * that is not known is "?". */
bool python_type_is(const SyntaxNode *node, const char *words);
/* Whether it is an expression whose value is read, and that can stand alone: no callee, module or
 * starred argument, and not the first links of a chain of comparisons. */
bool python_is_value(const SyntaxNode *node);
bool python_is_comparison(const SyntaxNode *node);
/* The call of `print` that a statement is, or NULL. */
const SyntaxNode *python_print_of(const SyntaxNode *statement);
bool python_text_is(Proposer *proposer, const SyntaxNode *node, const char *text);
/* The statement of its file that it is in. */
const SyntaxNode *python_top_statement(const SyntaxNode *node);

/* Replaces an expression by a call of a module's function, and imports that if need be. */
void propose_library_call(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                          const char *module, const char *function, const char *arguments);
/* Replaces an expression by one of those within it. */
void propose_inner(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                   const SyntaxNode *inner);
/* After a call's last argument. */
void propose_last_argument(Proposer *proposer, EditSort sort, const SyntaxNode *call,
                           const char *argument);
/* With its comma. */
void propose_without_argument(Proposer *proposer, EditSort sort, const SyntaxNode *argument);
