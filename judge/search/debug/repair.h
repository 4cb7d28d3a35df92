/* The search for a few edits that mend a program. It also notes what each line's edits do. */
#pragma once

#include "base/error.h"
#include "search/debug/check_fix.h"

bool repair(Study *study, int file, Fix *fix, Error *err);
