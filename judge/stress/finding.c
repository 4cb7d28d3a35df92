#include "stress/finding.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "feedback/diagnose.h"
#include "generate/add_cases.h"
#include "generate/plan.h"
#include "problem/features.h"
#include "problem/load_case.h"
#include "problem/request.h"
#include "problem/validator.h"
#include "search/slow.h"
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
    if (failure->item.lacks_answer && !roles_solve(roles, &finding->result.failure.item, err))
        return error_wrap(err, "the input cannot be saved without its answer");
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
    /* An input that is too slow would shrink to the very edge of the limit. */
    if (!options->shrink_time || (options->is_slow && failure->outcome.verdict != VERDICT_RE))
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
    attempt->item.lacks_answer = tester->roles->problem->kind->has_output &&
                                 !problem_has(tester->roles->problem, ROLE_REFERENCE);
    if (!attempt->item.lacks_answer && !roles_solve(tester->roles, &attempt->item, err)) {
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

static bool search_slowest(Roles *roles, const FindingOptions *options, Finding *finding,
                           Error *err)
{
    const StressOptions *search = &options->search;
    const SlowOptions slow = {
        search->seed,        search->count,
        search->time,        .is_plain = search->is_plain,
        .with_growth = true, .settings = added_case_settings(roles->problem, ORIGIN_STRESS)};
    StressResult *result = &finding->result;
    SlowResult found = {0};
    bool ran = slow_search(roles, &finding->programs.items[0].program, &finding->source, &slow,
                           &found, err);

    *result =
        (StressResult){verdict_fails(found.worst.outcome.verdict), .tally.inputs = found.inputs,
                       .time = found.time, .failure = found.worst, .origin = found.origin};
    finding->growth = found.growth;
    return ran;
}

/* Keeps the input as it is unless the smaller one gets an objection to the same line. */
static bool shrink_undefined(Roles *roles, Instrumented *sanitized, Undefined *found, Error *err)
{
    AUTO(Tester) tester = {0};
    AUTO(Attempt) attempt = {
        .item = {.settings = added_case_settings(roles->problem, ORIGIN_STRESS),
                 .lacks_answer = true},
        .outcome.verdict = VERDICT_RE};
    ShrinkEffort effort = {0};
    Objection again;

    tester_init(&tester, roles, &sanitized->program, sanitized->trial.runner.limits);
    blob_set(&attempt.item.input, buf_view(&found->input));
    if (!shrink_failure(&tester, &attempt, (ShrinkOptions){.budget = SECOND / 2}, &effort, err) ||
        !sanitizer_run(sanitized, &attempt.item, 0, &again, err))
        return false;
    if (*again.what && again.line == found->objection.line && again.file == found->objection.file) {
        found->objection = again;
        buf_set(&found->input, blob_view(&attempt.item.input));
    }
    return true;
}

static int line_order(const void *a, const void *b)
{
    const BlockLine *first = a, *second = b;

    return first->file != second->file ? first->file - second->file : first->line - second->line;
}

static void find_unreached(Roles *roles, Finding *finding)
{
    Insight *insight = &finding->result.insight;
    AUTO(Instrumented) covered =
        instrumented_of(roles, &finding->source, BUILD_COVERAGE, roles->problem->limits);
    LineMap map = {0};
    Error err;

    if (instrumented_open(&covered) &&
        !line_map_read(roles->host, &covered.program, &finding->source, insight->code_end, &map,
                       &err))
        host_warn(roles->host, "the lines that were not reached are unknown: %s", err.message);
    SORT(&insight->places, numbers_order);
    SORT(&map, line_order);
    for (size_t first = 0, end = 0; first < map.count; first = end) {
        Str text = source_line(&finding->source, map.items[first].file, map.items[first].line);
        bool is_reached =
            str_is(text, "}") || str_is(text, "};"); /* Only an exception would leave by it. */
        for (; end < map.count && !line_order(&map.items[first], &map.items[end]); end++)
            is_reached |= numbers_contain(&insight->places, map.items[end].place);
        if (!is_reached)
            PUSH(&finding->unreached, map.items[first]);
    }
    free(map.items);
}

static bool follow_up_insight(Roles *roles, const FindingOptions *options, Finding *finding,
                              Error *err)
{
    AUTO(Instrumented) sanitized =
        instrumented_of(roles, &finding->source, BUILD_SANITIZED, roles->problem->limits);

    FOR_EACH (found, &finding->result.insight.undefined)
        if (options->shrink_time && instrumented_open(&sanitized) &&
            !shrink_undefined(roles, &sanitized, found, err))
            return false;
    if (!finding->result.found && finding->result.insight.places.count)
        find_unreached(roles, finding);
    return true;
}

static bool build_side_by_side(Roles *roles, const Submission *submission, Error *err)
{
    AUTO(Source) source = {0};
    Error later;

    return roles_prepare_beside(
        roles, ~0U,
        submission->language && submission_source(submission, &source, &later) ? &source : NULL,
        err);
}

bool finding_run(Roles *roles, const char *path, const FindingOptions *options, Finding *finding,
                 Error *err)
{
    AUTO(Submissions) found = {0};
    AUTO(Tester) tester = {0};

    *finding = (Finding){
        .searched = !options->input, .seed = options->search.seed, .is_slow = options->is_slow};
    if ((finding->searched && !roles_require_streams(roles, false, err)) ||
        !submissions_find_one(&found, roles, path, err) ||
        !build_side_by_side(roles, found.items, err) ||
        !assessments_build(&finding->programs, &found, roles->host, err))
        return false;
    const Assessment *built = finding->programs.items;
    if (!built->program.folder)
        return !built->result.fault || error_judge(err, "%s: %s", path, built->result.fault);
    tester_init(&tester, roles, &built->program, roles->problem->limits);
    return submission_source(&built->submission, &finding->source, err) &&
           (options->input     ? try_given(&tester, options->input, &finding->result, err)
            : options->is_slow ? search_slowest(roles, options, finding, err)
                               : stress_search(roles, &built->program, &finding->source,
                                               &options->search, &finding->result, err)) &&
           follow_up_insight(roles, options, finding, err) &&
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
    source_free(&finding->source);
    free(finding->unreached.items);
}
