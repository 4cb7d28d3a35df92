/* Solving a rule such as (a * d - b * c) % m == 1, which no draw would meet. */
#pragma once

#include "description/generate/filler.h"

/* If the rule is a congruence, gives the value in the range nearest below the wish, or else above,
 * that would keep it if the variable occurs in the first degree. All else in the current row must
 * have its value. The caller tests the result. */
bool congruence_solve(Filler *filler, const Rule *rule, int variable, Interval range, Wide *wish);
