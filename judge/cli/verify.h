/* `verify`. */
#pragma once

#include "cli/invocation.h"

bool run_verify(Invocation *call, Error *err);
