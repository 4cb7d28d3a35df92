/* stress and shrink: the same report of a failure that was found or given. */
#include "base/clock.h"
#include "base/interrupt.h"
#include "cli/invocation.h"
#include "feedback/diagnose.h"
#include "generate/add_cases.h"
#include "problem/features.h"
#include "problem/load_case.h"
#include "problem/request.h"
#include "problem/validator.h"
#include "report/finding.h"
#include "report/grading.h"

#include <inttypes.h>

#define DEFAULT_TIME (10 * SECOND)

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

static bool save(Invocation *call, Finding *finding, Error *err)
{
    const Attempt *failure = &finding->result.failure;
    AUTO(Text) note =
        text_format("%s gets %s; shrunk from %s", path_name(finding->submission->path),
                    verdict_code(failure->outcome.verdict), finding->result.origin);
    Addition addition = {&failure->item, note, NULL, false};
    bool saved = cases_add(&call->roles, ORIGIN_STRESS, &addition, 1, err);

    finding->saved = addition.name;
    finding->was_stored_already = !addition.added;
    return saved;
}

static bool follow_up(Invocation *call, Submissions *list, Tester *tester, int64_t budget,
                      Finding *finding, Error *err)
{
    Roles *roles = &call->roles;
    Attempt *failure = &finding->result.failure;
    AUTO(Blob) traced = {0};

    list->items[0].verdict = failure->outcome.verdict;
    buf_set(&finding->original, blob_head(&failure->item.input));
    if (!describe_size(roles, &failure->item, &finding->size_before, err))
        return false;
    if (call->options.no_shrink)
        finding->effort.cut_short = true;
    else if (!shrink_failure(tester, failure,
                             (ShrinkOptions){budget ? budget : DEFAULT_TIME, true, NULL},
                             &finding->effort, err))
        return false;
    if (!describe_size(roles, &failure->item, &finding->size_after, err) ||
        !roles_trace(roles, &failure->item.input, &traced, err))
        return false;
    trace_parse(&finding->trace, blob_head(&traced));
    if (!call->options.no_diagnosis && !diagnose(roles, NULL, failure, list, err)) {
        if (interrupt_pending())
            return false;
        host_warn(&call->host, "no diagnosis: %s", err->message);
    }
    return !call->options.save || save(call, finding, err);
}

static bool start(Invocation *call, size_t operands, Submissions *list, Finding *finding,
                  Error *err)
{
    if (!open_problem(call, err))
        return false;
    if (call->operands.count != operands)
        return usage_error(call, err);
    if (!call->problem_is_named &&
        (!call->options.reference || (finding->searched && !call->options.generator)))
        return error_usage(err, "without a PROBLEM, %s needs %s--ref FILE", call->command->name,
                           finding->searched ? "--gen FILE and " : "");
    if (call->options.save && !call->problem.cases)
        return error_usage(err, "--save needs a PROBLEM, whose cases it adds to");
    if (!build_one(call, take_operand(call), list, err))
        return false;
    finding->problem = &call->problem;
    finding->sandbox = &call->host.sandbox;
    finding->submission = &list->items[0];
    return list->items[0].verdict == VERDICT_CE || roles_prepare(&call->roles, ~0U, err);
}

static bool finish(Invocation *call, const Finding *finding)
{
    (call->options.json ? finding_print_json : finding_print_text)(finding);
    call->status = finding->submission->verdict != VERDICT_AC;
    return true;
}

static char *replay_command(const Invocation *call, const Finding *finding)
{
    AUTO(Text) command = repeat_command(call, "stress");
    AUTO(Text) path = shell_quote(finding->submission->path);
    /* A replay on a slower machine must get as far. */
    AUTO(Text) count = !finding->result.found || finding->result.time > DEFAULT_TIME / 8
                           ? text_format(" --count %" PRId64, finding->result.tally.inputs)
                           : text_copy("");

    return text_format("%s %s%s --seed %" PRId64 "%s", command, path[0] == '-' ? "./" : "", path,
                       finding->seed, count);
}

bool run_stress(Invocation *call, Error *err)
{
    const Options *given = &call->options;
    StressOptions options = {seed_or_fresh(call), given->count,
                             given->time || given->count ? given->time : DEFAULT_TIME};
    AUTO(Submissions) list = {0};
    AUTO(Finding) finding = {.searched = true, .seed = options.seed};
    AUTO(Tester) tester = {0};

    if (!start(call, 1, &list, &finding, err))
        return false;
    if (finding.submission->verdict == VERDICT_CE)
        return finish(call, &finding);
    tester_init(&tester, &call->roles, &finding.submission->program, call->problem.limits);
    if (!stress_search(&call->roles, &finding.submission->program, &options, &finding.result,
                       err) ||
        (finding.result.found &&
         !follow_up(call, &list, &tester, given->shrink_time, &finding, err)))
        return false;
    finding.replay = replay_command(call, &finding);
    return finish(call, &finding);
}

bool run_shrink(Invocation *call, Error *err)
{
    AUTO(Submissions) list = {0};
    AUTO(Finding) finding = {0};
    AUTO(Tester) tester = {0};
    Attempt *attempt = &finding.result.failure;

    if (!start(call, 2, &list, &finding, err))
        return false;
    if (finding.submission->verdict == VERDICT_CE)
        return finish(call, &finding);
    const char *operand = take_operand(call);
    tester_init(&tester, &call->roles, &finding.submission->program, call->problem.limits);
    if (!case_load_operand(&call->roles, operand, &attempt->item, err) ||
        !roles_solve(&call->roles, &attempt->item, err) || !tester_confirm(&tester, attempt, err))
        return false;
    finding.result.tally.inputs = 1;
    finding.result.time = attempt->outcome.wall;
    finding.result.origin = text_copy(path_name(operand));
    finding.result.found = verdict_fails(attempt->outcome.verdict);
    return (!finding.result.found ||
            follow_up(call, &list, &tester, call->options.time, &finding, err)) &&
           finish(call, &finding);
}
