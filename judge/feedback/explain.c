#include "feedback/explain.h"

#include "base/clock.h"
#include "problem/load_case.h"
#include "search/instrumented.h"
#include "search/sanitizer.h"

void explain_input(Roles *roles, const Submission *submission, const Case *item, Buf *explanation)
{
    AUTO(Source) source = {0};
    AUTO(Instrumented) sanitized =
        instrumented_of(roles, &source, BUILD_SANITIZED, roles->problem->limits);
    Objection objection;
    Error err;

    if (!submission_source(submission, &source, &err) || !instrumented_open(&sanitized) ||
        !sanitizer_run(&sanitized, item, 0, &objection, &err))
        buf_printf(explanation, "No explanation: %s",
                   sanitized.refusal ? sanitized.refusal : err.message);
    else if (*objection.what)
        objection_describe(&objection, &source, explanation);
    else
        buf_append(explanation, str("The sanitizers find no fault on this case."));
}
