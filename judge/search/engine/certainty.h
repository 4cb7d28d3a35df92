/* Which differences from the reference prove something, where several outputs are right and no
 * checker can judge them. */
#pragma once

#include "search/engine/evaluation.h"
#include "workspace/config/problem.h"

/* Whether one text says that there is no solution where the other does not. `word` is what says
 * it. */
bool disagree_on_existence(const char *word, bool ignores_case, Str a, Str b);
/* Whether its run is called wrong only for an output that may be right too. */
bool evaluation_only_differs(const Problem *problem, const Evaluation *evaluation);
