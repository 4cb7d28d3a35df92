/* Rules that depend on the layout. In a meaning they are written as `@name` or `@name(arguments)`:
 *
 *   prime(@each(p, q))   the rule once for each name
 *   @distinct(a, b)      and the others that shorthand.c, network.c and figure.c list */
#pragma once

#include "statement/claims/context.h"

typedef struct {
    ClaimContext *context;
    Passage passage;
    const char *arguments;
    Strings ways; /* Rules with `;` between them. The strictest come first. */
} Expansion;

typedef struct {
    const char *name;
    void (*expand)(Expansion *expansion);
} Shorthand;

void expansion_add(Expansion *expansion, const char *format, ...) PRINTF(2);

/* The ways to write the meaning out; none if it does not suit the layout. */
Strings shorthand_expand(ClaimContext *context, Passage passage, const char *meaning);
