/* Runs programs on cases, on all cores. The result is the same for any number of workers. */
#pragma once

#include "results/score.h"
#include "submission/submission.h"

typedef enum { SKIP_AFTER_THREE_TIMEOUTS, SKIP_NOTHING, SKIP_AFTER_FAILURE } SkipRule;
typedef enum { JOURNAL_NONE, JOURNAL_RECORD, JOURNAL_RESUME } JournalUse;

typedef struct {
    Roles *roles;
    const CaseSet *cases;
    Submissions *submissions; /* Built. Each gets its outcomes and its verdict. */
    SkipRule skip;
    const Scheme
        *scheme; /* Keeps the cases that can still score from being skipped. May be NULL. */
    JournalUse journal;
} Matrix;

enum { EXCERPT_BYTES = 1 * KIB };

bool matrix_run(const Matrix *matrix, Error *err);

/* The most that any case took. */
Outcome submission_peak(const Submission *submission, size_t case_count);
