/* The options that change a problem, or stand in for one. */
#pragma once

#include "cli/options.h"
#include "workspace/config/problem.h"

bool problem_apply_options(Problem *problem, const Options *options, Arena *arena, Error *err);
