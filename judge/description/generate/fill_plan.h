/* Working out a description's FillPlan. */
#pragma once

#include "description/generate/plan.h"

/* It lives in the description's arena. */
const FillPlan *fill_plan_make(const Description *description);
