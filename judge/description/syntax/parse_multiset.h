/* What rules, conditions and effects ask of a multiset. */
#pragma once

#include "description/model.h"
#include "description/syntax/tokens.h"

typedef struct {
    Description *description;
    /* For the parts of a member: parse_expression, which calls this module, and its `scope`. */
    bool (*parse_value)(Description *, Phrase, int, const Expression **, Error *);
    int scope;
    Error *err;
} MultisetParser;

/* The multiset that the token names, or NONE. */
int multiset_named(const Description *description, const InputToken *token);
bool mentions_multiset(const Description *description, Phrase tokens);
/* The question about a member, which is written as x, (u, v) or {u, v}. NULL is an error. */
const Expression *parse_member(MultisetParser parser, int multiset, Question question,
                               Phrase member);

/* Whether the tokens start with a value such as size(S), min(S) or S[x]. */
bool starts_multiset_value(const Description *description, Phrase tokens);
/* Takes it off them. */
const Expression *parse_multiset_value(MultisetParser parser, Phrase *tokens);

/* Whether the tokens are a test such as `x not in S` or `connected(E, u, v)`. */
bool is_multiset_test(const Description *description, Phrase tokens);
bool parse_multiset_test(MultisetParser parser, Phrase tokens, Rules *rules);
