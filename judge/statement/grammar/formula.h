/* Where the parts of a formula end. */
#pragma once

#include "statement/grammar/word.h"

/* Behind the bracket that closes the one at `at`; or `at`, if there is none. */
size_t formula_bracket_end(const Words *words, size_t at);
/* Behind the longest arithmetic expression that starts at `at`; or `at`. It has no comparison, and
 * no comma but in a call. It may have dots, as in a_1 + ... + a_n. */
size_t formula_expression_end(const Words *words, size_t at);
