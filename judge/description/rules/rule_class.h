/* prime(p) and power_of_two(n). See PropertyType for the functions. */
#pragma once

#include "description/rules/group.h"

const char *check_class(const Group *group, Blame *blame);
bool prepare_class(Description *description, Property *property, Error *err);
void imply_for_class(Description *description, Property *property);
