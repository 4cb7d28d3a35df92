/* Finding the numbers that do not fit in 64 bits, and reading their rules. big_values.h says how
 * they are held. */
#pragma once

#include "description/model.h"
#include "description/tokens.h"

/* Before the rules are read, and from the lines that compare: makes a VARIABLE_BIG of each whole
 * number that has both bounds and may pass 64 bits. */
bool big_declare(Description *description, const TokenLines *comparisons, Error *err);
/* After they are read: moves those that mention one to `big_rules`, and bounds its length. Refuses
 * a rule that cannot be kept on such a number. */
bool big_take_rules(Description *description, Error *err);
/* Once the ranges are set: refuses a rule that arithmetic within UNBOUNDED could get wrong. */
bool big_require_exactness(const Description *description, Error *err);
