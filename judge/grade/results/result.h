/* What grading one submission came to. It refers to nothing else, so it can be stored. */
#pragma once

#include "grade/results/score.h"

/* Of every command's JSON, and of shards. */
enum { RESULT_FORMAT = 1 };
enum { EXCERPT_BYTES = 1 * KIB };
#define NO_CASE SIZE_MAX

/* What went wrong on one case. The two texts are cut around their first difference. */
typedef struct {
    size_t index;
    char *message, *team_message; /* The second is NULL if it is the same. */
    char *expected, *printed;
} CaseFailure;

typedef ARRAY(CaseFailure) CaseFailures;

void case_failure_free(CaseFailure *failure);

typedef struct {
    Verdict verdict;
    char *message;      /* About the first failure; NULL if there is none. */
    char *team_message; /* What its author is told instead; NULL if that is the same. */
    char *fault;        /* Why the judge failed on it or on some case, or NULL. */
    char *language;     /* Its name; NULL if there was nothing to grade. */
    int64_t time_limit; /* With that language's factor. */
    Outcome *outcomes;
    size_t case_count, passed;
    size_t failed_case;              /* The first, or NO_CASE. */
    char *input, *expected, *output; /* The start of each, on that case. */
    CaseFailures failures;           /* The earliest, in order. */
} SubmissionResult;

/* The only one of its messages that may reach its author. */
static inline const char *result_authors_message(const SubmissionResult *result)
{
    return result->team_message && *result->team_message ? result->team_message : result->message;
}

/* The most that any case took. */
Outcome result_peak(const SubmissionResult *result);
/* Adds its keys to the object, but for the outcomes, which may be too many to hold as JSON. */
void result_store(const SubmissionResult *result, const Scheme *scheme, json_t *object);
json_t *result_store_failures(const SubmissionResult *result);
/* NULL if its texts are not kept. */
const CaseFailure *result_failure(const SubmissionResult *result, size_t index);
/* With the outcomes under "cases". False if it is damaged. */
bool result_load(SubmissionResult *result, const Scheme *scheme, const json_t *object);
void result_free(SubmissionResult *result);
