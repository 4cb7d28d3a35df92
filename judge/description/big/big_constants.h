/* Constants that reach UNBOUNDED. Such an OP_NUMBER keeps its exact value in `digits`, or has none
 * if that cannot be worked out within the limits; a rule that has it is then refused. */
#pragma once

#include "description/model.h"

static inline bool is_big_constant(const Expression *expression)
{
    return expression->op == OP_NUMBER &&
           (expression->number >= UNBOUNDED || expression->number <= -UNBOUNDED);
}

/* These two give the parts for expression_make. From a whole number as it was typed, such
 * as 2.5e100. */
Expression big_constant_read(Description *description, const char *typed);
/* Of two constants; `b` is NULL for OP_ABS. */
Expression big_constant_fold(Description *description, Operator op, const Expression *a,
                             const Expression *b, int decimals);
/* Any constant's exact text, which lives in the arena. Empty if there is none. */
Str big_constant_text(const Description *description, const Expression *constant);
/* The same plus so much. */
Str big_constant_plus(const Description *description, Str number, Wide by);
bool has_big_constant(const Expression *expression);
