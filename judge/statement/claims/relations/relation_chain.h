/* Where a chain of comparisons starts and ends. */
#pragma once

#include "statement/claims/relations/relation_term.h"

typedef struct {
    size_t first, end; /* They are equal if there is none. */
    const char *text;
    bool is_equation;  /* It has no sign but ==, or is a membership. */
    bool is_positions; /* It bounds nothing but letters such as i. */
} Chain;

Chain chain_at(Matcher *matcher, size_t at);
/* Whether a formula that was not understood goes on behind it, as in x <= 2 \oplus y. */
bool chain_is_cut_short(const Matcher *matcher, Chain chain);
/* The values that the word may mean. */
Fields chain_fields_at(const Matcher *matcher, size_t at);
/* Whether it is a letter that runs over positions. */
bool term_is_index(const Matcher *matcher, Term term);
