/* One submission's line of the matrix while it is being filled: what is known, what may be skipped
 * and what is left. Only what a run in name order would know at a case decides whether it is
 * skipped, so the order in which results arrive changes nothing. */
#pragma once

#include "grading/matrix.h"

/* Beside the verdicts, until the row is finished. */
#define WAITING VERDICT_SK
#define RUNNING VERDICT_COUNT

enum { TIMEOUTS_ALLOWED = 3 };

typedef struct {
    const Matrix *matrix;
    Submission *submission;
    size_t next;                       /* No case before it is waiting. */
    size_t timeouts[TIMEOUTS_ALLOWED]; /* The earliest so far. */
    size_t *group_failures;            /* The earliest in each group. */
    size_t counted;                    /* For the progress display. */
    char *journal;
} Row;

void row_open(Row *row, const Matrix *matrix, Submission *submission);
/* `message` and `output` matter only for a failure. */
void row_record(Row *row, size_t index, Outcome outcome, Str message, Str output);
bool row_wants(const Row *row, size_t index);
/* Moves `next` to the first case that it wants. False if there is none. */
bool row_advance(Row *row);
/* A case can time out in a checker too. */
static inline bool is_timeout(Verdict verdict)
{
    return verdict == VERDICT_TLE || verdict == VERDICT_JE;
}
bool row_finish(Row *row, Error *err);
void row_free(Row *row);
