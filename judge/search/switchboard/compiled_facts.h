/* What macros and constants allow to be rewritten in C and C++. */
#pragma once

#include "run/syntax/tree.h"

typedef struct {
    /* The nodes that were expanded from one written text are twins. These are the first of them,
     * and the next or NULL. */
    const SyntaxNode *first_twin, *next_twin;
    bool is_fixed;  /* The compiler needs its value, or that of a constant which it goes into. */
    bool is_quoted; /* It is in an argument that a macro makes a string or a name of. */
    /* Its variable, if that is constexpr for no need. To switch it, that word must become `const`.
     */
    const SyntaxNode *idle_constexpr;
    int64_t weight; /* How long all nodes before it take to compile, in microseconds. */
} NodeFacts;

typedef struct {
    const SyntaxTree *tree;
    NodeFacts *nodes; /* For each node, and one more. */
} TreeFacts;

TreeFacts tree_facts_of(const SyntaxTree *tree);
void tree_facts_free(TreeFacts *facts);
DEFINE_AUTO(TreeFacts, tree_facts_free)

static inline NodeFacts *facts_about(const TreeFacts *facts, const SyntaxNode *node)
{
    return &facts->nodes[node - facts->tree->nodes.items];
}

#define FOR_EACH_TWIN(twin, facts, node)                                        \
    for (const SyntaxNode *twin = facts_about(facts, node)->first_twin; (twin); \
         (twin) = facts_about(facts, twin)->next_twin)

int facts_count_twins(const TreeFacts *facts, const SyntaxNode *node);
/* Of one more copy of the siblings from `first` to `last`, wherever a macro puts it. */
int64_t facts_weight(const TreeFacts *facts, const SyntaxNode *first, const SyntaxNode *last);
/* Of code that has no tree. */
int64_t text_weight(const char *text);
/* Whether its bytes can be put in brackets, and stay this node in every expansion. */
bool facts_is_whole(const TreeFacts *facts, const SyntaxNode *node);
/* Whether text before the statement's bytes comes directly before it, as for `rep(i, n) f(i);`. */
bool facts_is_headed(const TreeFacts *facts, const SyntaxNode *statement);
/* Whether it is in a function that is constexpr. */
bool facts_may_be_evaluated(const TreeFacts *facts, const SyntaxNode *node);
