#include "search/debug/explain.h"

#include "base/interrupt.h"
#include "search/debug/vote.h"
#include "search/debug/wording.h"
#include "search/engine/sanitizer.h"

static char *trimmed_or_null(const Buf *text)
{
    return text->length ? text_without_nul(str_trim(buf_view(text))) : NULL;
}

void explain_submission(Roles *roles, const CaseSet *cases, Assessment *failing,
                        const DebugOptions *options)
{
    AUTO(Debugging) result = {0};
    AUTO(Buf) explanation = {0};
    AUTO(Buf) cause = {0};
    AUTO(Buf) fix = {0};
    const char *refusal = debug_refusal(roles->problem, &failing->program);
    Error err;

    if (refusal) {
        buf_printf(&explanation, "No explanation: %s.", refusal);
    } else if (!debug_run(roles, cases, failing, options, &result, &err)) {
        buf_printf(&explanation, "No explanation: %s", err.message);
    } else if (!result.is_found) {
        buf_append(&explanation, str("No explanation: it did not fail again."));
    } else {
        debugging_describe_causes(&result, true, &explanation);
        debugging_describe_causes(&result, false, &cause);
        debugging_describe_fix(&result, &fix);
        buf_append(&explanation, buf_view(&fix));
        debugging_describe_no_fix(&result, &explanation);
        FOR_EACH (suspect, &result.suspects)
            feedback_add_suspect(&failing->feedback,
                                 source_file_name(&result.source, suspect->file), suspect->line);
    }
    failing->feedback.explanation = trimmed_or_null(&explanation);
    failing->feedback.cause = trimmed_or_null(&cause);
    if (options->keeps_secrets && result.fix.standing == FIX_PROVED)
        failing->feedback.fix = trimmed_or_null(&fix);
    if (options->keeps_secrets && result.fix.standing == FIX_GUESSED)
        failing->feedback.guess = trimmed_or_null(&fix);
}

static bool needs_explaining(const Assessment *graded)
{
    return graded->result.failed_case != NO_CASE && graded->result.verdict != VERDICT_JE;
}

/* One after another, since each uses all the cores. */
bool explain_class(Roles *roles, const CaseSet *cases, Assessments *assessments,
                   ExplainOptions options, Error *err)
{
    Evaluations voted = {0};
    bool has_use_for_vote = false;

    FOR_EACH (graded, assessments)
        has_use_for_vote |=
            needs_explaining(graded) && !debug_refusal(roles->problem, &graded->program);
    if (has_use_for_vote &&
        !vote_in_class(roles, cases, assessments, budget_of(options.time), &voted, err) &&
        !interrupt_pending())
        host_warn(roles->host, "the accepted submissions do not vote on fresh inputs: %s",
                  err->message);
    FOR_EACH (graded, assessments)
        if (needs_explaining(graded) && !interrupt_pending())
            explain_submission(roles, cases, graded,
                               &(DebugOptions){budget_of(options.time), 1,
                                               .keeps_secrets = options.gives_fix,
                                               .voted = voted.count ? &voted : NULL});
    evaluations_free(&voted);
    return !interrupt_pending() || error_interrupted(err);
}
