/* `new`. */
#pragma once

#include "cli/invocation.h"

bool run_new(Invocation *call, Error *err);
