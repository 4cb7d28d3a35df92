/* Rules that depend on the layout. In a meaning they are written as `@name` or `@name(arguments)`:
 *
 *   prime(@each(p, q))   the rule once for each name
 *   @distinct(a, b)      and the others that shorthand.c, network.c and figure.c list */
#pragma once

#include "statement/claims/context.h"

/* The ways to write the meaning out; none if it does not suit the layout. */
Strings shorthand_expand(ClaimContext *context, Passage passage, const char *meaning);
