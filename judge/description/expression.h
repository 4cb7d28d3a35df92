/* Making expressions. Constants are folded, and decimals are brought to one scale. */
#pragma once

#include "description/model.h"

const Expression *expression_number(Description *description, Wide number, int decimals);
const Expression *expression_value(Description *description, int variable);
/* Fills in what follows from the operands. A string's or an array's `scope` must be given. */
const Expression *expression_make(Description *description, Expression parts);
/* NULL if no row has both operands. */
const Expression *expression_apply(Description *description, Operator op, const Expression *a,
                                   const Expression *b);
const Expression *expression_plus(Description *description, const Expression *a, int constant);
/* Over all the rows within one row of the outer scope. */
const Expression *expression_aggregate(Description *description, Operator op,
                                       const Expression *term, int inner, int outer);
/* With every position in the scope replaced. */
const Expression *expression_at_position(Description *description, const Expression *expression,
                                         int scope, const Expression *position);
