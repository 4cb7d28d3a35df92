/* What the families of edits write with. */
#pragma once

#include "search/edits/edit.h"

typedef struct {
    const SyntaxTree *tree;
    /* Answers that the wording of the output may be fitted to. No edit takes a number from them. */
    const Strings *answers;
    Edits *edits;
} Proposer;

#define SPLICES(...) (const Splice[]){__VA_ARGS__}, COUNT(((const Splice[]){__VA_ARGS__}))

/* The texts must last as long as the edits. The line to blame is that of the first splice given.
 * Repeats, and edits that change nothing, are left out later. */
void propose_splices(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                     const Splice *splices, size_t count);
/* Replaces those bytes of the node's file. */
void propose(Proposer *proposer, EditSort sort, const SyntaxNode *node, Bytes bytes,
             const char *format, ...) PRINTF(5);
/* Replaces an expression by one whose outermost operator is `operator`, or NULL for none. It gets
 * brackets only where its place needs them. */
void propose_expression(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                        const char *operator, const char * format, ...) PRINTF(5);
/* Adds a statement, which is given without a semicolon, before or after one that is in a block. */
void propose_statement(Proposer *proposer, EditSort sort, const SyntaxNode *beside, bool is_after,
                       const char *format, ...) PRINTF(5);

/* These texts last as long as the edits. */
const char *proposer_format(Proposer *proposer, const char *format, ...) PRINTF(2);
/* The node's, on one line and without comments if it is an expression or in C or C++. */
const char *proposer_text(Proposer *proposer, const SyntaxNode *node);
/* The same for an expression, in brackets if it needs them as an operand of that operator. */
const char *proposer_operand(Proposer *proposer, const SyntaxNode *node, const char *operator);
/* The white space before a statement that starts its line; else NULL. */
const char *proposer_indent(Proposer *proposer, const SyntaxNode *statement);

/* One of C's && || ! true false, or any other word, as the tree's language has it. */
const char *proposer_word(const Proposer *proposer, const char *word);
/* How tightly a binary operator holds its operands: more is tighter. "?" is the choice, and "unary"
 * a sign. */
int operator_binding(Dialect dialect, const char *operator);
