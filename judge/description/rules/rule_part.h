/* substring(t, s) and subsequence(t, s), of strings or of arrays. */
#pragma once

#include "description/rules/group.h"

enum { THE_PART, THE_WHOLE };

/* The values of either operand, in the instance itself. */
Numbers part_operand(const Group *group, int operand);
/* How long a start of the part occurs in the whole, in one piece. It looks only where all of the
 * part would fit, and `offset` gets the first such place. */
size_t part_longest_start(Numbers part, Numbers whole, size_t *offset);

PropertyCheck check_substring, check_subsequence;
bool prepare_part(Description *description, Property *property, Error *err);
