/* The variables that can be named at a place in a program. */
#pragma once

#include "run/syntax/tree.h"

/* The smallest part of the program around the place that also names the variable. */
typedef enum { NEAR_STATEMENT, NEAR_LOOP, NEAR_FUNCTION, NEAR_PROGRAM } Nearness;

typedef struct {
    const char *name;
    ValueType type;
    const SyntaxNode *declaration; /* It may be a macro that stands for a number. */
    bool is_constant;
    Nearness nearness;
    int distance; /* In nodes, to where it is named next or last. */
} Variable;

typedef ARRAY(Variable) Scope;

/* Those that are declared or bound before the node is reached, and not hidden. The most relevant
 * come first: by nearness, then by distance. There are none within a macro's definition. */
Scope scope_at(const SyntaxTree *tree, const SyntaxNode *node);
/* The one of that name, or NULL. */
const Variable *scope_find(const Scope *scope, const char *name);
void scope_free(Scope *scope);
DEFINE_AUTO(Scope, scope_free)
