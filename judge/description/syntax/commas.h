/* Whether a comma makes a list, as in 1 <= n, m <= 9, or parts two rules. */
#pragma once

#include "description/syntax/tokens.h"

/* The first comma that parts two rules, or the end. */
const InputToken *commas_find_parting(Phrase tokens);
