/* A submission together with all that is made of it. */
#pragma once

#include "grade/results/feedback.h"
#include "grade/results/result.h"
#include "grade/submission/submission.h"
#include "run/toolchain/build.h"

typedef struct {
    Submission submission;
    size_t order; /* Its place in the whole run, of which this may be a shard. */
    Program program;
    SubmissionResult result;
    Feedback feedback;
    json_t *listing; /* Its author's files, each with a name and a text; or NULL. */
} Assessment;

typedef ARRAY(Assessment) Assessments;

/* Takes the submissions, and compiles them on all cores. One that has no program afterwards has the
 * verdict CE or JE, and the others have none yet. */
bool assessments_build(Assessments *list, Submissions *submissions, Host *host, Error *err);
/* As in `grade --json`, without the outcomes. */
json_t *assessment_store(const Assessment *graded, const Scheme *scheme, bool in_shard);
/* Adds what only a page and a shard have: the texts of its failures, and its listing. */
json_t *assessment_store_details(const Assessment *graded, json_t *object);
/* From a shard. False if it is damaged. */
bool assessment_load(Assessment *graded, const Scheme *scheme, const json_t *object);
void assessment_free(Assessment *graded);
void assessments_free(Assessments *list);
DEFINE_AUTO(Assessments, assessments_free)
