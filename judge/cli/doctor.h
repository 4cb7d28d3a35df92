/* `doctor`. */
#pragma once

#include "cli/invocation.h"

bool run_doctor(Invocation *call, Error *err);
