/* `gen --input`: what a description makes, with no problem and no program. */
#pragma once

#include "cli/invocation.h"

bool run_gen_input(Invocation *call, Error *err);
