/* all_different(l, r) and distinct_letters(s). See PropertyType for the functions. */
#pragma once

#include "description/rules/group.h"

const char *check_all_different(const Group *group, Blame *blame);
bool prepare_all_different(Description *description, Property *property, Error *err);
void imply_for_all_different(Description *description, Property *property);
/* The rows that an operand has in the group, whichever scope it is of. */
Span different_span(const Group *group, int operand);
/* Of all its operands. */
size_t different_count(const Group *group);
