/* Bounds for the numbers that the kept claims leave without. */
#pragma once

#include "statement/reading/choose.h"

/* Adds claims that are kept, and says whether it did. A bound that does not follow from the others
 * comes from words of the statement, and has a doubt. */
bool missing_bounds_add(Choice *choice);
