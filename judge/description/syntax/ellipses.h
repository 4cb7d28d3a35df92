/* Layouts as statements print them: a_1 a_2 ... a_n, and rows with a line of dots between them. */
#pragma once

#include "description/syntax/tokens.h"

/* Rewrites the lines with arrays and `times`. A string such as s_1s_2...s_n adds the rule for its
 * length to `rules`. */
bool ellipses_expand(Description *description, TokenLines *layout, TokenLines *rules, Error *err);
