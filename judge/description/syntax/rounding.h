/* A plain / rounds down, and a statement's does not. In k <= n / 2 that makes no difference, and in
 * k < n / 2 it does. */
#pragma once

#include "description/model.h"

/* The divisions of a comparison that were typed as a plain / and round down. */
typedef ARRAY(const Expression *) Divisions;

/* Whether `a op b` may say something else with those divisions exact. An equation is left as it is,
 * and so is a division within a remainder, a position or an aggregate. */
bool rounding_matters(const Divisions *divisions, Operator op, const Expression *a,
                      const Expression *b);
