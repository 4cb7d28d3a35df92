/* Fractions that are not rounded until they are compared, so that 1/2 * n is half of n. */
#pragma once

#include "description/model.h"

/* Each of these gives NULL where expression_apply does. */
const Expression *quotient_make(Description *description, const Expression *a, const Expression *b);
/* As expression_apply, but for values that may be quotients. A comparison is exact. */
const Expression *quotient_apply(Description *description, Operator op, const Expression *a,
                                 const Expression *b);
/* To a whole number. */
const Expression *quotient_round(Description *description, const Expression *value, bool is_up);
/* A quotient rounded down; any other value as it is. */
const Expression *quotient_settle(Description *description, const Expression *value);
