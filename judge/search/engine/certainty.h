/* Which differences from the reference prove something, where several outputs are right and no
 * checker can judge them. */
#pragma once

#include "search/engine/evaluation.h"
#include "workspace/config/problem.h"

/* Whether its run is called wrong only for an output that may be right too. */
bool evaluation_only_differs(const Problem *problem, const Evaluation *evaluation);
/* One under which only the other runs fail, so that `debug` mends nothing that may be right. */
Comparison comparison_for_certainty(const Problem *problem);
