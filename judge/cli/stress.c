#include "cli/stress.h"

#include "base/clock.h"
#include "report/finding.h"
#include "report/terminal.h"
#include "report/words.h"

#include <inttypes.h>

#define DEFAULT_TIME (10 * SECOND)

static void print_replay(const Invocation *call, const Finding *finding)
{
    AUTO(Text) command = repeat_command(call, "stress");
    AUTO(Text) path = shell_quote_path(finding->programs.items[0].submission.path);

    say("Replay: %s %s --seed %" PRId64, command, path, finding->seed);
    /* A replay on a machine that is several times slower must get as far. */
    if (!finding->result.found || finding->result.time > DEFAULT_TIME / 8)
        say(" --count %" PRId64, finding->result.tally.inputs);
    say("\n");
}

static bool run(Invocation *call, bool searches, int64_t shrink_time, Error *err)
{
    const Options *given = &call->options;
    AUTO(Finding) finding = {0};

    if (!open_problem(call, err))
        return false;
    if (call->operands.count != (searches ? 1 : 2))
        return usage_error(call, err);
    if (!call->problem_is_named &&
        (!given->reference || (searches && !problem_generates(&call->problem))))
        return error_usage(err, "without a PROBLEM, %s needs %s--ref FILE", call->command->name,
                           searches ? "--input DESCRIPTION or --gen FILE, and " : "");
    if (given->save && !call->problem.cases)
        return error_usage(err, "--save needs a PROBLEM, whose cases it adds to");
    const char *path = take_operand(call);
    const FindingOptions options = {
        .input = take_operand(call),
        .search = {seed_or_fresh(call), given->count,
                   given->time || given->count ? given->time : DEFAULT_TIME},
        .shrink_time = given->no_shrink ? 0
                       : shrink_time    ? shrink_time
                                        : DEFAULT_TIME,
        .diagnosis = !given->no_diagnosis,
        .save = given->save,
    };
    if (!finding_run(&call->roles, path, &options, &finding, err))
        return false;
    if (given->out && (finding.result.found || finding.result.reference_failed) &&
        !file_replace(given->out, blob_view(&finding.result.failure.item.input), err))
        return false;
    Verdict verdict = finding.programs.items[0].result.verdict;
    if (given->json)
        finding_print_json(&call->problem, &call->host.sandbox, &finding);
    else
        finding_print_text(&call->problem, &finding);
    if (!given->json && searches && verdict != VERDICT_CE && !finding.result.reference_failed)
        print_replay(call, &finding);
    call->status = finding.result.reference_failed ? ERROR_JUDGE : verdict_fails(verdict);
    return true;
}

bool run_stress(Invocation *call, Error *err)
{
    return run(call, true, call->options.shrink_time, err);
}

bool run_shrink(Invocation *call, Error *err)
{
    return run(call, false, call->options.time, err);
}
