/* Reading what stands between the brackets of a rule such as distinct(x, y). */
#pragma once

#include "description/model.h"
#include "description/syntax/tokens.h"

/* As property->type takes them. Also sets the property's scopes. `fitting` gets how many were
 * read, even on a failure. */
bool operands_read(Description *description, Phrase tokens, Property *property, int *fitting,
                   Error *err);
/* What follows the brackets in diagonal(a) == 0. */
bool operands_read_equation(Description *description, Phrase tokens, Property *property,
                            Error *err);
