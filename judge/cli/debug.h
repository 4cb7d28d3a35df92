/* `debug`. */
#pragma once

#include "base/error.h"
#include "cli/invocation.h"

bool run_debug(Invocation *call, Error *err);
