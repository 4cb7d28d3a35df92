/* Finding the numbers that do not fit in 64 bits, and their exact bounds. */
#pragma once

#include "description/model.h"
#include "description/syntax/tokens.h"

/* Before the rules are read, and from the lines that compare: makes a VARIABLE_BIG of each whole
 * number that has both bounds and may pass 64 bits. */
bool big_declare(Description *description, const TokenLines *comparisons, Error *err);
