/* Wrong solutions and mutants that pass the stored cases, and fail a valid input. */
#pragma once

#include "search/audit/inquiry.h"

bool escaped_search(Inquiry *inquiry, Budget budget, Error *err);
