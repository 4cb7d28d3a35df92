/* What a search saw inside a program: undefined behaviour, the lines that it never reached, and its
 * slowest input. */
#pragma once

#include "search/stress/finding.h"

void insight_print_text(const Finding *finding);
void slowest_print_text(const Problem *problem, const Finding *finding);
void insight_store(const Problem *problem, const Finding *finding, json_t *object);
