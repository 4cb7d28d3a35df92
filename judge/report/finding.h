/* The report of `stress` and `shrink`. */
#pragma once

#include "search/stress/finding.h"

void finding_print_text(const Problem *problem, const Finding *finding);
void finding_print_json(const Problem *problem, const Sandbox *sandbox, const Finding *finding,
                        const char *replay);
