/* One submission's line of the matrix while it is being filled: what is known, what may be skipped
 * and what is left. Only what a run in name order would know at a case decides whether it is
 * skipped, so the order in which results arrive changes nothing. */
#pragma once

#include "grade/results/result.h"
#include "workspace/cases/manifest.h"

typedef enum { SKIP_AFTER_THREE_TIMEOUTS, SKIP_NOTHING, SKIP_AFTER_FAILURE } SkipRule;
typedef enum __attribute__((packed)) { CASE_WAITING, CASE_RUNNING, CASE_DONE } CaseState;

/* One time-out may be a single hard case. After three, the rest would mostly cost time. */
enum { TIMEOUTS_ALLOWED = 3 };

typedef struct {
    SubmissionResult *result;
    SkipRule skip;
    const Scheme *scheme; /* Or NULL. */
    CaseState *states;
    const size_t *repeats;             /* From repeats_find, or NULL to run every case. */
    size_t next;                       /* No case before it is waiting. */
    size_t timeouts[TIMEOUTS_ALLOWED]; /* The earliest so far. */
    size_t *group_failures;            /* The earliest in each group that scored nothing. */
    size_t counted;                    /* For the progress display. */
    char *journal;
    size_t most_failures; /* Whose texts are kept. */
} Row;

/* Empty for a case that is passed. */
typedef struct {
    Str message, team_message, output;
    Str expected, printed; /* Around their first difference. */
} FailureTexts;

/* A result that has a verdict already wants no case. */
void row_open(Row *row, SubmissionResult *result, size_t columns, SkipRule skip,
              const Scheme *scheme);
void row_record(Row *row, size_t index, Outcome outcome, FailureTexts texts);
bool row_wants(const Row *row, size_t index);
/* Whether an earlier case may settle this one. */
static inline bool row_repeats(const Row *row, size_t index)
{
    return row->repeats && row->repeats[index] != NO_CASE;
}
/* Moves `next` to the first case that it wants and that no earlier one settles. False if there is
 * none. */
bool row_advance(Row *row);
/* A case can time out in a checker too. */
static inline bool is_timeout(Verdict verdict)
{
    return verdict == VERDICT_TLE || verdict == VERDICT_JE;
}
bool row_finish(Row *row, const CaseSet *cases, Error *err);
void row_free(Row *row);
