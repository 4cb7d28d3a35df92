/* Runs `debug` on each graded submission that failed a case. */
#pragma once

#include "problem/roles.h"
#include "results/assessment.h"

typedef struct {
    int64_t time;   /* For each submission. */
    bool gives_fix; /* To its author too. */
} ExplainOptions;

/* Each gets an explanation, if only to say why there is none. */
bool explain_class(Roles *roles, const CaseSet *cases, Assessments *assessments,
                   ExplainOptions options, Error *err);
