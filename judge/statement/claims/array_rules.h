/* The rules about arrays and queries that depend on the shape of their values. */
#pragma once

#include "statement/claims/expansion.h"

extern const Shorthand ARRAY_SHORTHANDS[];

/* No rule says a_i != b_j. Where neither array repeats a value, that becomes all_different(a, b).
 */
void array_rules_keep_apart(const Layout *layout, Claims *claims, Arena *arena);
