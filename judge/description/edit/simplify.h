/* Smaller inputs, made on an input's structure so that each is valid. */
#pragma once

#include "description/generate/fill_plan.h"
#include "description/instance.h"

/* Adds up to `count` of them from number `first` on, in a fixed order and boldest first. One that
 * cannot be made valid is given as NULL, so that the numbers stay as they are. */
void instance_simplify(const FillPlan *plan, const Instance *instance, int64_t first, int64_t count,
                       Strings *texts);
