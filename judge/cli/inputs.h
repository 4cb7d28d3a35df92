/* The commands that look at one input at a time. */
#pragma once

#include "cli/invocation.h"

bool run_solve(Invocation *call, Error *err);
bool run_validate(Invocation *call, Error *err);
bool run_show(Invocation *call, Error *err);
