/* `grade`. */
#pragma once

#include "cli/invocation.h"

bool run_grade(Invocation *call, Error *err);
