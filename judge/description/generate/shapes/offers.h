/* What a description offers to the shapes. */
#pragma once

#include "description/generate/plan.h"

/* Sets the plan's `aspects` and `offers`, once all else in it is known. */
void offers_find(FillPlan *plan);
/* Whether it is a number that only its value matters for: no size, position, vertex or member of a
 * set. */
bool is_quantity(const FillPlan *plan, int variable);
/* Whether it is a single quantity beside repeated values, such as the sum that two of them are to
 * have. */
bool is_target(const FillPlan *plan, int variable);
/* Whether the variable and the one before it may be the coordinates of points. */
bool is_second_coordinate(const FillPlan *plan, int variable);
