/* Comparisons that are written as formulas. */
#pragma once

#include "statement/grammar/match.h"

/* The terminal <relation>: a chain such as 1 <= a, b <= n, or a membership. */
void relation_find(Matcher *matcher, size_t at, Matches *matches);
