/* `gen`. */
#pragma once

#include "cli/invocation.h"

bool run_gen(Invocation *call, Error *err);
