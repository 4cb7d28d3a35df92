#include "debug/explain_class.h"

#include "debug/debug.h"
#include "debug/wording.h"

static char *trimmed_or_null(const Buf *text)
{
    return text->length ? text_without_nul(str_trim(buf_view(text))) : NULL;
}

static void explain_one(Roles *roles, const CaseSet *cases, Assessment *graded,
                        ExplainOptions options)
{
    AUTO(Debugging) result = {0};
    AUTO(Buf) explanation = {0};
    AUTO(Buf) cause = {0};
    AUTO(Buf) fix = {0};
    Error err;

    if (!language_forks(graded->program.language)) {
        buf_append(&explanation, str("No explanation: lines are found only for C and C++."));
    } else if (!debug_run(roles, cases, graded, &(DebugOptions){options.time, 1, options.gives_fix},
                          &result, &err)) {
        buf_printf(&explanation, "No explanation: %s", err.message);
    } else if (result.refusal || !result.is_found) {
        buf_printf(&explanation, "No explanation: %s.",
                   result.is_found ? result.refusal : "it did not fail again");
    } else {
        debugging_describe_causes(&result, true, &explanation);
        debugging_describe_causes(&result, false, &cause);
        debugging_describe_fix(&result, &fix);
        buf_append(&explanation, fix.length ? buf_view(&fix) : str("No fix found."));
    }
    graded->feedback.explanation = trimmed_or_null(&explanation);
    graded->feedback.cause = trimmed_or_null(&cause);
    graded->feedback.fix = options.gives_fix ? trimmed_or_null(&fix) : NULL;
}

/* One after another, since each uses all the cores. */
bool explain_class(Roles *roles, const CaseSet *cases, Assessments *assessments,
                   ExplainOptions options, Error *err)
{
    FOR_EACH (graded, assessments) {
        if (graded->result.failed_case != NO_CASE && graded->result.verdict != VERDICT_JE)
            explain_one(roles, cases, graded, options);
        if (interrupt_pending())
            return error_interrupted(err);
    }
    return true;
}
