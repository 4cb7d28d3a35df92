/* What the families of edits write with. */
#pragma once

#include "search/edits/edit.h"
#include "search/edits/precedence.h"
#include "search/edits/scope.h"
#include "search/edits/survey.h"

typedef struct {
    const SyntaxTree *tree;
    /* Answers that the wording of the output may be fitted to. No edit takes a number from them. */
    const Strings *answers;
    Edits *edits;
    Survey survey;
    Scope scope; /* Of the node that was last asked about. */
    const SyntaxNode *scope_node;
} Proposer;

void proposer_free(Proposer *proposer);
DEFINE_AUTO(Proposer, proposer_free)

/* The same as `scope_at`. It lasts until another node is asked about. */
const Scope *proposer_scope(Proposer *proposer, const SyntaxNode *node);
Usage proposer_usage(const Proposer *proposer, const SyntaxNode *declaration);
bool is_python(const Proposer *proposer);
/* Whether its value is a number, or in Python may well be. */
bool may_be_number(const Proposer *proposer, const SyntaxNode *node);
bool variable_may_be_number(const Proposer *proposer, const Variable *variable);
/* Whether all that the node names means the same at that place. */
bool proposer_can_copy(Proposer *proposer, const SyntaxNode *node, const SyntaxNode *place);

#define SPLICES(...) (const Splice[]){__VA_ARGS__}, COUNT(((const Splice[]){__VA_ARGS__}))

/* The texts must last as long as the edits. The line to blame is that of the first splice given.
 * Repeats, and edits that change nothing, are left out later. One in a macro's definition or in a
 * constant's value gets EDIT_DECLARES. */
void propose_splices(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                     const Splice *splices, size_t count);
/* Replaces those bytes of the node's file. */
void propose(Proposer *proposer, EditSort sort, const SyntaxNode *node, Bytes bytes,
             const char *format, ...) PRINTF(5);
/* Replaces an expression by one whose outermost operator is `operator`, or NULL for none. It gets
 * brackets only where its place needs them. */
void propose_expression(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                        const char *operator, const char * format, ...) PRINTF(5);
/* Adds a statement, which is given without a semicolon, before or after another. A body that
 * was one statement gets braces. */
void propose_statement(Proposer *proposer, EditSort sort, const SyntaxNode *beside, bool is_after,
                       const char *format, ...) PRINTF(5);

/* Replaces an expression by one that is within it. */
void propose_part(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                  const SyntaxNode *part);
/* Replaces the operator of a binary operation or an assignment. Its neighbours may then group in
 * another way, as they would for the author. */
void propose_operator(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                      const char *operator);

/* These texts last as long as the edits. */
const char *proposer_format(Proposer *proposer, const char *format, ...) PRINTF(2);
/* The node's, on one line and without comments if it is an expression or in C or C++. */
const char *proposer_text(Proposer *proposer, const SyntaxNode *node);
/* The same for an expression, in brackets if it needs them as an operand of that operator. */
const char *proposer_operand(Proposer *proposer, const SyntaxNode *node, const char *operator);
/* The same as its left operand, which may be another operation of that strength. */
const char *proposer_left(Proposer *proposer, const SyntaxNode *node, const char *operator);
/* Two texts with an operator between them, spaced as the author does it. */
const char *proposer_join(Proposer *proposer, const char *left, const char *operator,
                          const char * right);
/* The white space before a statement that starts its line; else NULL. */
const char *proposer_indent(Proposer *proposer, const SyntaxNode *statement);

/* What ends a line in the node's file. */
const char *proposer_line_end(const Proposer *proposer, const SyntaxNode *node);

/* One of C's && || ! true false, or any other word, as the tree's language has it. */
const char *proposer_word(const Proposer *proposer, const char *word);
