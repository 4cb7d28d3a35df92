/* What the families of edits ask about a node. Each may be given NULL, of which nothing holds. */
#pragma once

#include "run/syntax/tree.h"

#define COMPARISONS "< <= > >= == !="
#define LOGICAL_JOINTS "&& || and or"

static inline bool is_written(const SyntaxNode *node)
{
    return node && node->flags & IS_WRITTEN;
}

/* Where text is inserted before and after a node, which must not be NULL. */
static inline Bytes start_of(const SyntaxNode *node)
{
    return (Bytes){node->bytes.first, node->bytes.first};
}

static inline Bytes end_of(const SyntaxNode *node)
{
    return (Bytes){node->bytes.end, node->bytes.end};
}

bool has_mark(const SyntaxNode *node);
bool is_whole_number(ValueType type);
/* Both are known, and they are one type. */
bool types_equal(ValueType a, ValueType b);
bool have_same_text(const SyntaxTree *tree, const SyntaxNode *a, const SyntaxNode *b);

/* The node with the brackets and expansions that are around it. */
const SyntaxNode *with_brackets(const SyntaxNode *node);
/* Whether it is wanted as an object, here or in another expansion of the same text. */
bool node_is_target(const SyntaxNode *node);
/* Whether it is tested: by a statement, a choice, or a logical operator. */
bool is_tested(const SyntaxNode *node);
/* Whether it is a comparison, a logical operation, or of the type of truths. */
bool is_truth(const SyntaxNode *node);
/* Whether it is the `a < b` of Python's `a < b < c`, which is no expression of its own. */
bool is_chain_link(const SyntaxTree *tree, const SyntaxNode *node);
/* Whether C++ wants exactly its type where it stands, as `std::max` and a list in braces do. */
bool has_fixed_type(const SyntaxTree *tree, const SyntaxNode *node);
/* Whether it is in a type, or in the length of an array that is being declared. */
bool is_in_type(const SyntaxNode *node);
/* Whether it assigns, counts up or down, or reads input. */
bool has_effect(const SyntaxNode *node);
/* Whether it reads input, or sets a stream up. */
bool reads_input(const SyntaxNode *node);
bool is_named_within(const SyntaxNode *node, const SyntaxNode *declaration);
/* Whether the declaration is that of a `for` loop's own variable. */
bool is_counter(const SyntaxNode *declaration);
/* The other operand of the binary operation or assignment that it is one of; else NULL. */
const SyntaxNode *other_operand(const SyntaxNode *node);
/* The variable or function whose value, or one of whose elements, the expression is. */
const SyntaxNode *holder_of(const SyntaxNode *expression);
/* The variable that the expression is all the value of, or NULL. */
const SyntaxNode *variable_set_to(const SyntaxNode *value);
/* Whether it is written with numbers and operators alone, such as `1e9 + 7` or `-(1 << 30)`. */
bool constant_value(const SyntaxTree *tree, const SyntaxNode *node, long double *value);
/* The value of a whole number that is written as one, if it is below 2 to the 62. */
bool literal_value(const SyntaxTree *tree, const SyntaxNode *node, int64_t *value);

/* Whether it stands in a list of statements, where another can be put beside it. */
bool is_listed(const SyntaxNode *statement);
bool is_jump(const SyntaxNode *statement);
/* The loop that a `break` in its place would leave, or NULL. A loop's `else` is outside it. */
const SyntaxNode *loop_around(const SyntaxNode *statement);
/* Whether these statements in a row need a loop round them. */
bool has_jump_out(const SyntaxNode *first, const SyntaxNode *last);
/* The first and the last `if` of the `if ... else if ...` that it is in; else itself. */
const SyntaxNode *chain_start(const SyntaxNode *node);
const SyntaxNode *chain_end(const SyntaxNode *node);
/* The sibling before it, or NULL. */
const SyntaxNode *node_before(const SyntaxNode *node);
const SyntaxNode *last_child(const SyntaxNode *node);
