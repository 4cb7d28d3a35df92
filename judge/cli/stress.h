/* `stress` and `shrink`. */
#pragma once

#include "cli/invocation.h"

bool run_stress(Invocation *call, Error *err);
bool run_shrink(Invocation *call, Error *err);
