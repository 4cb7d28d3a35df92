/* `describe`. */
#pragma once

#include "base/error.h"
#include "cli/invocation.h"

bool run_describe(Invocation *call, Error *err);
