/* Fresh inputs for a problem that lacks a reference or a generator, with the answers that its
 * accepted submissions agree on. */
#pragma once

#include "grade/results/assessment.h"
#include "search/engine/budget.h"
#include "search/engine/subject.h"
#include "workspace/cases/cases.h"

typedef ARRAY(Subject) Voters;

/* Whether the input counts: none of them crashes on it, and all but a few give its answer. If it
 * lacks one, it gets theirs. */
bool vote_on(Voters *voters, Evaluation *input, bool *counts, Error *err);
/* It adds none where the problem has both, or too few different programs are accepted. */
bool vote_in_class(Roles *roles, const CaseSet *cases, const Assessments *assessments,
                   Budget budget, Evaluations *voted, Error *err);
