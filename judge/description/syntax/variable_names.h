/* Finding a variable by what a rule calls it. */
#pragma once

#include "description/syntax/tokens.h"

/* The variable of that name, or NONE. A string's name is that of its letters. */
int variable_named(const Description *description, const char *name);
/* The same for a token, with an error if there is none. */
bool parse_variable(Description *description, const InputToken *token, int *variable, Error *err);
