/* `mutate` and `harden`. */
#pragma once

#include "cli/invocation.h"

bool run_mutate(Invocation *call, Error *err);
bool run_harden(Invocation *call, Error *err);
