/* What `debug` prints. */
#pragma once

#include "grade/results/assessment.h"
#include "search/debug/debug.h"

void debugging_print_text(const Problem *problem, const Assessment *built, const Debugging *result);
void debugging_print_json(const Roles *roles, const Assessment *built, const Debugging *result);
