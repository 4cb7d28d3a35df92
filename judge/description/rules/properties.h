/* The rules about a whole array or repetition, such as distinct(a) and tree(u, v). */
#pragma once

#include "description/model.h"
#include "description/syntax/tokens.h"

bool is_property(Phrase tokens);
/* Read them after all comparisons, whose bounds they use. Those about the same edges become one. */
bool property_read(Description *description, Phrase tokens, Error *err);
/* The name of a rule that has the shape, or NULL. */
const char *property_with_shape(const char *shape);
