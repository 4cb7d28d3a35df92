/* Gives failing submissions their feedback, and records it in the result store. */
#pragma once

#include "grade/results/assessment.h"
#include "run/problem/roles.h"

typedef struct {
    bool diagnosis, examples;
    bool resume; /* Take what the result store has. */
} ReviewOptions;

/* A fault of the problem's programs costs only the feedback, and a warning. */
bool review(Roles *roles, const CaseSet *cases, Assessments *assessments, ReviewOptions options,
            Error *err);
