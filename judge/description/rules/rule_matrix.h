/* symmetric(a), antisymmetric(a) and diagonal(a) == 0. See PropertyType for the functions. */
#pragma once

#include "description/rules/group.h"

const char *check_symmetric(const Group *group, Blame *blame);
const char *check_antisymmetric(const Group *group, Blame *blame);
const char *check_diagonal(const Group *group, Blame *blame);
bool prepare_antisymmetric(Description *description, Property *property, Error *err);
bool prepare_diagonal(Description *description, Property *property, Error *err);
void imply_square(Description *description, Property *property);

/* What antisymmetric(a) wants across the diagonal from the value. */
Wide matrix_opposite(const Group *group, int64_t value);
/* What diagonal(a) wants. */
Wide matrix_diagonal(const Group *group);
/* Whether the row is a cell whose value a diagonal(a) sets, for one of the variables. The rules
 * about single cells do not apply to it. */
bool is_on_set_diagonal(const Instance *instance, Mask variables, int scope, int row);
