/* From tokens to expressions and comparisons. */
#pragma once

#include "description/model.h"
#include "description/syntax/tokens.h"
#include "description/syntax/variable_names.h"

/* All the tokens as one value. `i` is a position in `scope`, or with NONE in that of the names. */
bool parse_expression(Description *description, Phrase tokens, int scope, const Expression **result,
                      Error *err);

/* Adds a rule for each pair of neighbours in a chain, or one for all of a condition with `or`. */
bool parse_condition(Description *description, Phrase tokens, int scope, Rules *rules, Error *err);
/* The same as one expression. */
bool parse_test(Description *description, Phrase tokens, int scope, const Expression **result,
                Error *err);
