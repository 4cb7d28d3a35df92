#include "cli/stress.h"

#include "base/clock.h"
#include "base/shell.h"
#include "debug/explain.h"
#include "report/finding.h"
#include "report/terminal.h"

#include <inttypes.h>

#define DEFAULT_TIME (10 * SECOND)

/* A small input is spelled out, and a large one is left in the cache. */
static void add_input_command(Invocation *call, const Finding *finding, const char *path,
                              Buf *command)
{
    enum { LARGEST_SPELLED = 300 };
    const Blob *input = &finding->result.failure.item.input;
    AUTO(Text) whole = repeat_command(call, "shrink");
    /* A slow input is to be run as it is. */
    AUTO(Text) shrink = text_format("%s%s", whole, finding->is_slow ? " --time 1ms" : "");
    AUTO(Text) spelled = text_replace(buf_text(&input->head), "\n", "\\n");
    Digest digest = hash_of(blob_view(input));
    AUTO(Text) file =
        call->options.out ? text_copy(call->options.out) : cache_entry(&call->host.cache, &digest);
    bool is_spelled = input->size <= LARGEST_SPELLED && !strchr(buf_text(&input->head), '\\');
    AUTO(Text) quoted = is_spelled ? shell_quote(spelled) : shell_quote_path(file);
    Error unsaved;

    if (is_spelled)
        buf_printf(command, "printf %%b %s | %s %s -", quoted, shrink, path);
    else if (call->options.out || file_replace(file, blob_view(input), &unsaved))
        buf_printf(command, "%s %s %s", shrink, path, quoted);
}

static void add_replay(Invocation *call, const Finding *finding, Buf *command)
{
    const StressResult *result = &finding->result;
    AUTO(Text) stress = repeat_command(call, "stress");
    AUTO(Text) path = shell_quote_path(finding->programs.items[0].submission.path);

    /* What feedback finds, and what a slow reference gets to see, depends on timing. */
    if (result->found && (!result->position || (result->tally.uncompared &&
                                                problem_has(&call->problem, ROLE_REFERENCE)))) {
        add_input_command(call, finding, path, command);
        return;
    }
    buf_printf(command, "%s %s --seed %" PRId64 "%s", stress, path, finding->seed,
               finding->is_slow ? " --slow"
               : call->options.no_feedback || (result->found && result->has_looked_inside)
                   ? " --no-feedback"
                   : "");
    /* A replay on a machine that is several times slower must get as far. */
    if (!result->found || result->time > DEFAULT_TIME / 8)
        buf_printf(command, " --count %" PRId64,
                   result->found ? result->position : result->tally.inputs);
    if (result->found && result->time > DEFAULT_TIME / 8 && !result->has_looked_inside &&
        !call->options.no_feedback && problem_draws(&call->problem))
        buf_append(command, str(" --no-feedback"));
}

static bool run(Invocation *call, bool searches, int64_t shrink_time, Error *err)
{
    const Options *given = &call->options;
    AUTO(Finding) finding = {0};

    if (!open_problem(call, err))
        return false;
    if (call->operands.count != (searches ? 1 : 2))
        return usage_error(call, err);
    if (!call->problem_is_named && searches && !problem_generates(&call->problem))
        return error_usage(err, "without a PROBLEM, stress needs --input DESCRIPTION or --gen "
                                "FILE, and for wrong answers --ref FILE");
    if (call->problem.kind->has_output && !problem_has(&call->problem, ROLE_REFERENCE) &&
        !given->slow)
        host_note(&call->host, "With no reference (--ref FILE), no answer is checked: only crashes "
                               "and limits are found");
    if (given->save && !call->problem.cases)
        return error_usage(err, "--save needs a PROBLEM, whose cases it adds to");
    const char *path = take_operand(call);
    const FindingOptions options = {
        .input = take_operand(call),
        .search = {seed_or_fresh(call), given->count,
                   given->time || given->count ? given->time : DEFAULT_TIME, given->no_feedback},
        .shrink_time = given->no_shrink ? 0
                       : shrink_time    ? shrink_time
                                        : DEFAULT_TIME,
        .diagnosis = !given->no_diagnosis,
        .save = given->save,
        .is_slow = given->slow,
    };
    if (!finding_run(&call->roles, path, &options, &finding, err))
        return false;
    if (given->out &&
        (finding.result.found || finding.result.reference_failed ||
         (given->slow && finding.result.origin)) &&
        !file_replace(given->out, blob_view(&finding.result.failure.item.input), err))
        return false;
    if (given->explain && finding.result.found)
        explain_submission(
            &call->roles, NULL, finding.programs.items,
            &(DebugOptions){DEFAULT_TIME, finding.seed, .failure = &finding.result.failure.item});
    Verdict verdict = finding.programs.items[0].result.verdict;
    AUTO(Buf) replay = {0};
    if (searches && verdict != VERDICT_CE && !finding.result.reference_failed)
        add_replay(call, &finding, &replay);
    if (given->json)
        finding_print_json(&call->problem, &call->host.sandbox, &finding, replay.data);
    else
        finding_print_text(&call->problem, &finding);
    if (!given->json && replay.length)
        say("Replay: %s\n", buf_text(&replay));
    AUTO(Text) debug = repeat_command(call, "debug");
    AUTO(Text) quoted = shell_quote_path(path);
    if (!given->json && finding.result.found && !given->slow && !given->explain &&
        !debug_refusal(&call->problem, &finding.programs.items[0].program))
        say("Find the line: %s %s\n", debug, quoted);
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
