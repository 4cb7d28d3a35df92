/* What a description's variables are for, as far as its layout and rules show. */
#pragma once

#include "description/generate/plan.h"

/* Finds the plan's sizes, its tests and its graph, and which variables are positions, ends of a
 * range or parents. */
void roles_find(FillPlan *plan);
