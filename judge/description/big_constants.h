/* Constants that reach UNBOUNDED. Such an OP_NUMBER keeps its exact value in `digits`, or has none
 * if that cannot be worked out within the limits; a rule that has it is then refused. */
#pragma once

#include "description/model.h"

static inline bool is_big_constant(const Expression *expression)
{
    return expression->op == OP_NUMBER &&
           (expression->number >= UNBOUNDED || expression->number <= -UNBOUNDED);
}

/* From a whole number as it was typed, such as 2.5e100. */
const Expression *big_constant_read(Description *description, const char *typed);
/* Of two constants; `b` is NULL for OP_ABS. */
const Expression *big_constant_fold(Description *description, Operator op, const Expression *a,
                                    const Expression *b, int decimals);
/* Any constant's exact text, which lives in the arena. Empty if there is none. */
Str big_constant_text(const Description *description, const Expression *constant);
