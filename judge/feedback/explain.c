#include "feedback/explain.h"

#include "base/clock.h"
#include "problem/load_case.h"
#include "search/instrumented.h"
#include "search/sanitizer.h"

typedef struct {
    Roles *roles;
    const CaseSet *cases;
    Assessments *assessments;
} Explaining;

void explain_input(Roles *roles, const Submission *submission, const Blob *input, Buf *explanation)
{
    AUTO(Source) source = {0};
    AUTO(Instrumented) sanitized =
        instrumented_of(roles, &source, BUILD_SANITIZED, roles->problem->limits);
    Objection objection;
    Error err;

    if (!submission_source(submission, &source, &err) || !instrumented_open(&sanitized) ||
        !sanitizer_run(&sanitized, input, 0, &objection, &err))
        buf_printf(explanation, "No explanation: %s",
                   sanitized.refusal ? sanitized.refusal : err.message);
    else if (*objection.what)
        objection_describe(&objection, &source, explanation);
    else
        buf_append(explanation, str("The sanitizers find no fault on this case."));
}

static bool work(void *context, Str job, Buf *result, Error *err)
{
    const Explaining *explaining = context;
    const Assessment *graded = &explaining->assessments->items[pool_index(job)];

    AUTO(Case) item = {0};

    if (graded->result.failed_case == NO_CASE || graded->result.verdict == VERDICT_JE)
        return true;
    if (!case_load(explaining->roles, explaining->cases,
                   &explaining->cases->cases.items[graded->result.failed_case], &item, err))
        return false;
    explain_input(explaining->roles, &graded->submission, &item.input, result);
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    const Explaining *explaining = context;

    if (result.length)
        explaining->assessments->items[pool_index(job)].feedback.explanation = str_copy(result);
}

bool explain_failures(Roles *roles, const CaseSet *cases, Assessments *assessments, Error *err)
{
    Explaining explaining = {roles, cases, assessments};
    return host_pool(roles->host,
                     (PoolPlan){&explaining, .count = assessments->count, .work = work,
                                .done = take_result, .activity = "Explaining"},
                     err);
}
