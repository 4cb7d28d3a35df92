/* One of the things that a relation compares. */
#pragma once

#include "statement/claims/context.h"

typedef struct {
    size_t first, end; /* They are equal if there is none. */
    const char *text;  /* As bind_rules takes it. */
} Term;

/* An expression, which may have sums; a tuple; a literal; or dots. */
Term term_at(Matcher *matcher, size_t first);
bool term_is_constant(const Matcher *matcher, Term term);
bool terms_share_name(const Matcher *matcher, Term a, Term b);
