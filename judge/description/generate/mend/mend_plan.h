/* The part of a FillPlan that says what the mender may move, and which rules it sees to. */
#pragma once

#include "description/generate/plan.h"

/* Needs the plan's sizes. */
void mend_plan_make(FillPlan *plan);
/* Whether filling a row leaves the rule to the mender altogether. */
bool is_left_to_mender(const FillPlan *plan, const Rule *rule);
/* Whether an OP_ELEMENT is picked anew in each row of some other repetition. */
bool element_is_queried(const Description *description, const Expression *element);
