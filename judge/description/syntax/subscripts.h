/* Names as statements print them in rules: a_i, a_1, a_{i+1}, and nm for n * m. */
#pragma once

#include "description/syntax/tokens.h"

/* What an index such as i or j runs over in one rule. */
typedef struct {
    int scope, variable;
    int slack[2];   /* 1 where the rule has i - 1, and where it has i + 1. */
    int item, side; /* Where it was last seen. */
} Index;

enum { INDEX_LETTERS = 'z' - 'a' + 1 };

typedef struct {
    Index letters[INDEX_LETTERS];
    int scope; /* The rule's innermost array or repetition. */
} Indices;

/* The variable that a name such as a, a_i or a_{i+1} is about; or NONE. */
int subscripted_variable(const Description *description, const char *name);
/* Whether it is a small letter that the layout does not have. */
bool subscripts_is_index(const Description *description, const InputToken *token);
/* The last of a name's subscripts. */
Phrase subscripts_last(Description *description, const InputToken *name);
/* Rewrites the rule with plain names and a[POSITION], which counts from 1. `indices` may be NULL.
 */
bool subscripts_resolve(Description *description, Phrase *rule, Indices *indices, Error *err);
