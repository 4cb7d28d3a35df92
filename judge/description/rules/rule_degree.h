/* max_degree(u, v, k): no vertex is more than k times an end of an edge. */
#pragma once

#include "description/rules/group.h"

PropertyCheck check_max_degree;
void imply_for_max_degree(Description *description, Property *property);
