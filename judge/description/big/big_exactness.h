/* Refusing the rules whose constants would be cut. */
#pragma once

#include "description/model.h"

/* An interval's end beyond this may have come from UNBOUNDED. */
#define TRUSTED (UNBOUNDED >> 5)

/* Refuses a rule with a constant that could not be worked out. */
bool big_require_known(const Description *description, Error *err);
/* Once the ranges are set: refuses a rule that arithmetic within UNBOUNDED could get wrong. */
bool big_require_exactness(const Description *description, Error *err);
