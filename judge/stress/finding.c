#include "stress/finding.h"

#include "base/interrupt.h"
#include "feedback/diagnose.h"
#include "generate/add_cases.h"
#include "problem/features.h"
#include "problem/load_case.h"
#include "problem/request.h"
#include "problem/validator.h"
#include "submission/programs.h"

#include <inttypes.h>

/* "14×9" if the validator measures rows and columns. */
static bool describe_size(Roles *roles, const Case *item, char **size, Error *err)
{
    AUTO(Validation) validation = {0};
    int64_t rows, columns;

    if (!roles_validate(roles, item, true, &validation, err))
        return false;
    if (feature_find(buf_view(&validation.said), "rows", &rows) &&
        feature_find(buf_view(&validation.said), "columns", &columns))
        *size = text_format("%" PRId64 "×%" PRId64, rows, columns);
    else
        *size = text_format("%zu bytes", item->input.size);
    return true;
}

static bool save(Roles *roles, Finding *finding, Error *err)
{
    const Attempt *failure = &finding->result.failure;
    AUTO(Text) note = text_format("%s gets %s; shrunk from %s",
                                  path_name(finding->programs.items[0].submission.path),
                                  verdict_code(failure->outcome.verdict), finding->result.origin);
    Addition addition = {&failure->item, note, NULL, false};
    bool saved = cases_add(roles, ORIGIN_STRESS, &addition, 1, err);

    finding->saved = addition.name;
    finding->was_stored_already = !addition.added;
    return saved;
}

static bool follow_up(Roles *roles, Tester *tester, const FindingOptions *options, Finding *finding,
                      Error *err)
{
    Attempt *failure = &finding->result.failure;
    AUTO(Blob) traced = {0};

    finding->programs.items[0].result.verdict = failure->outcome.verdict;
    buf_set(&finding->original, blob_view(&failure->item.input));
    if (!describe_size(roles, &failure->item, &finding->size_before, err))
        return false;
    if (!options->shrink_time)
        finding->effort.cut_short = true;
    else if (!shrink_failure(tester, failure, (ShrinkOptions){options->shrink_time, true, NULL},
                             &finding->effort, err))
        return false;
    if (!describe_size(roles, &failure->item, &finding->size_after, err) ||
        !roles_trace(roles, &failure->item.input, &traced, err))
        return false;
    trace_parse(&finding->trace, blob_view(&traced));
    if (options->diagnosis && !diagnose(roles, NULL, failure, &finding->programs, err)) {
        if (interrupt_pending())
            return false;
        host_warn(roles->host, "no diagnosis: %s", err->message);
    }
    return !options->save || save(roles, finding, err);
}

static bool follow_up_reference(Roles *roles, const FindingOptions *options, Finding *finding,
                                Error *err)
{
    Attempt *failure = &finding->result.failure;

    buf_set(&finding->original, blob_view(&failure->item.input));
    return !options->shrink_time ||
           shrink_reference_fault(roles, failure, options->shrink_time, &finding->effort, err);
}

static bool try_given(Tester *tester, const char *operand, StressResult *result, Error *err)
{
    Attempt *attempt = &result->failure;

    if (!case_load_operand(tester->roles, operand, &attempt->item, err))
        return false;
    result->origin = text_copy(path_name(operand));
    if (!roles_solve(tester->roles, &attempt->item, err)) {
        buf_set(&attempt->message, str(err->message));
        return result->reference_failed = err->kind == ERROR_JUDGE && !interrupt_pending();
    }
    if (!tester_confirm(tester, attempt, err))
        return false;
    result->tally.inputs = 1;
    result->time = attempt->outcome.wall;
    result->found = verdict_fails(attempt->outcome.verdict);
    return true;
}

bool finding_run(Roles *roles, const char *path, const FindingOptions *options, Finding *finding,
                 Error *err)
{
    AUTO(Submissions) found = {0};
    AUTO(Tester) tester = {0};

    *finding = (Finding){.searched = !options->input, .seed = options->search.seed};
    if (!submissions_find_one(&found, roles->host, path, err) ||
        !assessments_build(&finding->programs, &found, roles->host, err))
        return false;
    const Assessment *built = finding->programs.items;
    if (!built->program.folder)
        return !built->result.fault || error_judge(err, "%s: %s", path, built->result.fault);
    tester_init(&tester, roles, &built->program, roles->problem->limits);
    return roles_prepare(roles, ~0U, err) &&
           (options->input
                ? try_given(&tester, options->input, &finding->result, err)
                : stress_search(roles, &built->program, &options->search, &finding->result, err)) &&
           (!finding->result.reference_failed ||
            follow_up_reference(roles, options, finding, err)) &&
           (!finding->result.found || follow_up(roles, &tester, options, finding, err));
}

void finding_free(Finding *finding)
{
    stress_result_free(&finding->result);
    buf_free(&finding->original);
    text_free(&finding->size_before);
    text_free(&finding->size_after);
    trace_free(&finding->trace);
    assessments_free(&finding->programs);
    text_free(&finding->saved);
}
