/* What follows `in`: a string's characters, a set of values, or a range. */
#pragma once

#include "description/syntax/tokens.h"

/* Gives the variable its kind, members and words. */
bool set_read(Description *description, const InputToken *token, Variable *variable, Error *err);
/* Whether it names only the ends of a range of numbers, as {1..n} and [1, n] do. */
bool set_as_range(Description *description, const InputToken *token, Phrase *low, Phrase *high);
/* Makes a string of a set whose members are all single characters; else it returns false. */
bool set_to_letters(Description *description, Variable *variable);
