/* What is found out about a failing submission after its verdict: a diagnosis and an example. */
#pragma once

#include "base/json.h"
#include "cases/cases.h"
#include "submission/submission.h"

typedef struct {
    bool diagnosis, examples;
    bool resume; /* Take what the journals have. */
} ReviewOptions;

/* A fault of the problem's programs costs only the review, and a warning. */
bool review(Roles *roles, const CaseSet *cases, Submissions *submissions, ReviewOptions options,
            Error *err);

/* "diagnosis", with its hint and evidence, and "example". */
void review_put_json(json_t *object, const Submission *submission);
void review_from_json(const json_t *object, Submission *submission);
