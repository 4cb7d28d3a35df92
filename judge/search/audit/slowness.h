/* Inputs on which accepted solutions are slower than on the stored cases. */
#pragma once

#include "search/audit/inquiry.h"

bool slowness_search(Inquiry *inquiry, Budget budget, Error *err);
