/* A whole constant, such as `1e9 + 7`, may be a modulus or stand for infinity. */
#pragma once

#include "search/edits/proposer.h"

/* From the first on, a number is likely to stand for infinity. One below the second is more likely
 * to be one that the statement gives. */
enum { SMALLEST_SENTINEL = 100000, SMALLEST_GUESSED_SENTINEL = 99 };
#define TOO_SMALL "the number is too small for the largest inputs"

/* The node has that value, and is no part of a larger constant. */
void propose_constant_edits(Proposer *proposer, const SyntaxNode *node, long double value);
