/* What rules, conditions and effects ask of a multiset. */
#pragma once

#include "description/model.h"
#include "description/tokens.h"

/* The multiset that the token names, or NONE. */
int multiset_named(const Description *description, const InputToken *token);
bool mentions_multiset(const Description *description, Phrase tokens);
/* The question about a member, which is written as x, (u, v) or {u, v}. */
bool parse_member(Description *description, int multiset, Question question, Phrase member,
                  int scope, const Expression **result, Error *err);

/* Whether the tokens start with a value such as size(S), min(S) or S[x]. */
bool starts_multiset_value(const Description *description, Phrase tokens);
/* Takes it off them. */
bool parse_multiset_value(Description *description, Phrase *tokens, int scope,
                          const Expression **result, Error *err);

/* Whether the tokens are a test such as `x not in S` or `connected(E, u, v)`. */
bool is_multiset_test(const Description *description, Phrase tokens);
bool parse_multiset_test(Description *description, Phrase tokens, int scope, Rules *rules,
                         Error *err);
