/* Runs programs on cases, on all cores. The result is the same for any number of workers. */
#pragma once

#include "grade/grading/row.h"
#include "grade/results/assessment.h"
#include "run/problem/roles.h"

typedef enum { JOURNAL_NONE, JOURNAL_RECORD, JOURNAL_RESUME } JournalUse;

typedef struct {
    Roles *roles;
    const CaseSet *cases;

    SkipRule skip;
    const Scheme
        *scheme;        /* Keeps the cases that can still score from being skipped. May be NULL. */
    JournalUse journal; /* Without one, a case that repeats another takes its result. */
    bool is_detailed;   /* It keeps the texts of many failures, and not of the first alone. */
} Matrix;

/* Takes the submissions, builds them, and gives each its result. */
bool matrix_run(const Matrix *matrix, Submissions *submissions, Assessments *graded, Error *err);
