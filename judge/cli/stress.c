#include "cli/stress.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/shell.h"
#include "cli/replay.h"
#include "cli/stress_hint.h"
#include "grade/submission/programs.h"
#include "report/finding.h"
#include "report/sides.h"
#include "report/terminal.h"
#include "run/problem/guess.h"
#include "run/problem/load_case.h"
#include "search/debug/explain.h"
#include "search/engine/certainty.h"
#include "search/stress/case_samples.h"
#include "search/stress/dispute.h"
#include "search/stress/statement_samples.h"

#include <inttypes.h>

#define DEFAULT_TIME (10 * SECOND)

/* Without a reference, one failing input is too little to guess a checker's convention from. */
static char *repeat_with_convention(const Invocation *call, const char *command)
{
    const RoleProgram *checker = roles_prepared(&call->roles, ROLE_CHECKER);
    AUTO(Text) line = repeat_command(call, command);
    bool was_guessed = checker && !checker->spec->convention &&
                       checker->convention == CONVENTION_PLAIN &&
                       !problem_has(&call->problem, ROLE_REFERENCE);

    return text_format("%s%s", line, was_guessed ? " --convention plain" : "");
}

/* `files` are quoted already. */
static char *input_command(Invocation *call, const Blob *input, const char *files,
                           const char *option)
{
    AUTO(Text) start = repeat_with_convention(call, "shrink");
    AUTO(Text) before = text_format("%s%s%s%s", start, option, *files ? " " : "", files);

    return replay_with_input(call, before, input, "", call->options.out);
}

static void add_input_command(Invocation *call, const Finding *finding, const char *path,
                              const char *option, Buf *command)
{
    AUTO(Text) line = input_command(call, &finding->stress.failure.item.input, path, option);

    buf_append(command, str(line));
}

static void add_replay(Invocation *call, const Finding *finding, Buf *command)
{
    const Stress *stress = &finding->stress;
    const Tally *tally = &stress->evidence.tally;
    int64_t position = stress->original.position;
    AUTO(Text) start = repeat_command(call, "stress");
    AUTO(Text) path = shell_quote_path(finding->programs.items[0].submission.path);

    if (stress->evidence.samples.are_all) {
        buf_printf(command, "%s %s", start, path);
        return;
    }
    /* What the other lanes find, and what a slow reference gets to see, depends on timing. */
    if (stress->found && (finding->is_slow || !position || stress->needs_input ||
                          (tally->uncompared && finding->oracle.has_answers))) {
        /* A slow input is to be run as it is. */
        add_input_command(call, finding, path, finding->is_slow ? " --no-shrink" : "", command);
        return;
    }
    /* A replay on a machine that is several times slower must get as far. */
    bool needs_count =
        stress->found ? stress->evidence.time > DEFAULT_TIME / 8 : !stress->evidence.all_inputs;
    buf_printf(command, "%s %s --seed %" PRId64, start, path, finding->seed);
    if (finding->is_slow)
        buf_append(command, str(" --slow"));
    if (call->options.no_feedback || (stress->found && (needs_count || tally->guided)))
        buf_append(command, str(" --no-feedback"));
    if (needs_count)
        buf_printf(command, " --count %" PRId64,
                   stress->found ? position : tally->tried + stress->evidence.was_cut_off);
}

/* `debug` searches afresh, so it is given only what a seed finds at once. */
static void add_debugging(Invocation *call, const Finding *finding, const char *path, Buf *command)
{
    const Stress *stress = &finding->stress;
    AUTO(Text) debug = repeat_command(call, "debug");
    AUTO(Text) quoted = shell_quote_path(path);

    if (finding->searched && stress->original.position && !stress->needs_input &&
        stress->evidence.time < DEFAULT_TIME / 8)
        buf_printf(command, "%s %s --seed %" PRId64, debug, quoted, finding->seed);
    else
        add_input_command(call, finding, quoted, " --explain", command);
}

static int64_t shrink_time(const Options *given, bool searches)
{
    if (given->no_shrink)
        return 0;
    if (given->shrink_time)
        return given->shrink_time;
    return !searches && given->time ? given->time : DEFAULT_TIME;
}

/* A PROBLEM keeps its own cases, which are the only ones that --save adds to. */
static bool open_samples(Invocation *call, CaseSamples *samples, Error *err)
{
    const Problem *named;

    if (!roles_require_streams(&call->roles, true, err) ||
        !case_samples_open(samples, &call->roles, err))
        return false;
    cases_warn(&samples->set, call->host.observer);
    if (!call->problem_is_named)
        return true;
    if (!config_problem(&call->config, call->problem.name, &named, err))
        return false;
    call->problem.cases = named->cases;
    call->problem.unpacked_cases = NULL;
    return true;
}

/* An output that differs proves nothing here, so the rest of the time goes to what would. */
static bool look_past_outputs(Invocation *call, const char *path, FindingOptions options,
                              Finding *finding, bool *found, Error *err)
{
    options.needs_certainty = true;
    bool ran = finding_run(&call->roles, path, &options, finding, err);
    *found = ran && finding->stress.found;
    /* The time may have run out, and the difference is still worth showing. */
    return ran || (err->kind == ERROR_USAGE && !interrupt_pending());
}

static bool report(Invocation *call, const char *path, Finding *finding, Error *err)
{
    const Options *given = &call->options;
    const Stress *stress = &finding->stress;
    bool is_failure = stress->found && !finding_only_differs(finding);
    const Comparison usual = call->problem.comparison;

    if (given->out && stress->failure.standing &&
        !file_replace(given->out, blob_view(&stress->failure.item.input), err))
        return false;
    call->problem.comparison = comparison_for_certainty(&call->problem);
    if (given->explain && is_failure)
        explain_submission(&call->roles, NULL, finding->programs.items,
                           &(DebugOptions){given->time ? finding->budget : budget_of(DEFAULT_TIME),
                                           finding->seed, .failure = &stress->failure.item});
    call->problem.comparison = usual;
    bool compiles = finding->programs.items[0].result.verdict != VERDICT_CE;
    AUTO(Buf) replay = {0};
    if (finding->searched && compiles && !stress_broke_reference(stress))
        add_replay(call, finding, &replay);
    if (given->json)
        finding_print_json(&call->problem, &call->host.sandbox, finding, replay.data);
    else
        finding_print_text(&call->problem, finding);
    if (!given->json && stress->found && evaluation_verdict(&stress->failure) == VERDICT_WA &&
        outputs_need_tolerance(&call->problem, &stress->failure.item.answer,
                               &stress->failure.run.output))
        say_tolerance_hint();
    if (!given->json && replay.length)
        say("Replay: %s\n", buf_text(&replay));
    AUTO(Buf) debugging = {0};
    if (!given->json && is_failure && !stress_is_undefined(stress) && !given->slow &&
        !given->explain && !debug_refusal(&call->problem, &finding->programs.items[0].program))
        add_debugging(call, finding, path, &debugging);
    if (debugging.length)
        say("Find the line: %s\n", buf_text(&debugging));
    call->status = stress_broke_reference(stress)  ? ERROR_JUDGE
                   : finding_only_differs(finding) ? ERROR_USAGE
                                                   : is_failure || !compiles;
    return true;
}

static bool run_one(Invocation *call, FindingOptions options, Error *err)
{
    const Options *given = &call->options;
    const char *path = take_operand(call);
    const Problem *named = &call->problem;
    AUTO(Finding) finding = {0};
    AUTO(Finding) crash = {0};
    bool has_crash = false;

    if (given->save && !config_problem(&call->config, call->problem.name, &named, err))
        return false;
    Problem own = *named;
    if (!problem_has(&own, ROLE_REFERENCE)) /* Then --ref contradicts nothing. */
        own.programs[ROLE_REFERENCE] = call->problem.programs[ROLE_REFERENCE];
    options.save_to = given->save ? &own : NULL;
    if (!finding_run(&call->roles, path, &options, &finding, err))
        return false;
    if (!options.input && finding_only_differs(&finding) &&
        !look_past_outputs(call, path, options, &crash, &has_crash, err))
        return false;
    return report(call, path, has_crash ? &crash : &finding, err);
}

static char *dispute_replay(Invocation *call, const Dispute *dispute)
{
    const Stress *stress = &dispute->stress;
    AUTO(Strings) quoted = {0};

    FOR_EACH (path, &call->operands)
        PUSH(&quoted, shell_quote_path(*path));
    AUTO(Text) files = dispute->undefined_in ? shell_quote_path(dispute->undefined_path)
                                             : strings_join(&quoted, " ");
    if (stress->found)
        return input_command(call, &stress->failure.item.input, files, " --no-shrink");
    AUTO(Text) start = repeat_command(call, "stress");
    AUTO(Text) count =
        dispute->count ? text_format(" --count %" PRId64, dispute->count) : text_copy("");
    return text_format("%s%s%s --seed %" PRId64 "%s%s", start, *files ? " " : "", files,
                       dispute->seed, count, call->options.no_feedback ? " --no-feedback" : "");
}

static bool sides_need_tolerance(const Problem *problem, const Split *split)
{
    if (split->kind != SPLIT_OUTPUTS || split->sides.count < 2)
        return false;
    for (size_t i = 1; i < split->sides.count; i++)
        if (!outputs_need_tolerance(problem, &split->sides.items[0].output,
                                    &split->sides.items[i].output))
            return false;
    return true;
}

static bool run_several(Invocation *call, const FindingOptions *options, Error *err)
{
    const Options *given = &call->options;
    const char *unfit = given->slow      ? "slow"
                        : given->explain ? "explain"
                        : given->save    ? "save"
                                         : NULL;
    AUTO(Dispute) dispute = {0};

    if (unfit)
        return error_usage(
            err, "--%s is for one FILE, since among several none is known to be wrong", unfit);
    if (!dispute_run(&call->roles, &call->operands, options, &dispute, err))
        return false;
    bool is_found = dispute.stress.found;
    if (given->out && is_found &&
        !file_replace(given->out, blob_view(&dispute.stress.failure.item.input), err))
        return false;
    AUTO(Text) replay =
        dispute.searched && !dispute.has_compile_error ? dispute_replay(call, &dispute) : NULL;
    if (given->json)
        sides_print_json(&call->problem, &call->host.sandbox, &dispute, replay);
    else
        sides_print_text(&call->problem, &dispute);
    if (!given->json && is_found && sides_need_tolerance(&call->problem, &dispute.split))
        say_tolerance_hint();
    if (!given->json && replay)
        say("Replay: %s\n", replay);
    call->status =
        dispute.split.kind == SPLIT_CHECKER ? ERROR_JUDGE : is_found || dispute.has_compile_error;
    return true;
}

/* A compile is never cut short. */
static bool guess_inputs(Invocation *call, Budget budget, Error *err)
{
    if (call->problem.described ||
        (problem_has(&call->problem, ROLE_GENERATOR) && problem_generates(&call->problem)))
        return true;
    if (!roles_prepare(&call->roles, ROLE_BIT(ROLE_VALIDATOR), err))
        return false;
    int64_t enforced = budget_enforce(budget_after_compiling(budget));
    return budget_lift_or_fail(
        enforced, problem_guess(&call->problem, &call->roles, &call->config.arena, err),
        "a description was being inferred", err);
}

static bool find_inputs(Invocation *call, Budget budget, Error *err)
{
    const Options *given = &call->options;

    if (!given->cases && !guess_inputs(call, budget, err))
        return false;
    return call->problem_is_named || problem_generates(&call->problem) ||
           (given->cases && !given->slow) ||
           error_usage(err, "without a PROBLEM, stress needs --statement FILE, --input DESCRIPTION "
                            "or --gen FILE, and for wrong answers --ref FILE or several files");
}

/* A folder may hold several. One that cannot be read is refused later, with the cause. */
static bool names_one_program(const Invocation *call)
{
    AUTO(Submissions) found = {0};
    Error unreadable;

    if (call->operands.count != 1)
        return false;
    const char *path = call->operands.items[0];
    return !path_is_folder(path) ||
           !programs_find(&found, &call->roles, path, AUTHORS_UNKNOWN, true, &unreadable) ||
           found.count < 2;
}

static void note_limits_of_search(Invocation *call, bool is_one)
{
    const Options *given = &call->options;
    const Problem *problem = &call->problem;

    if (problem->comparison.any && given->comparisons.count && problem->kind->has_output)
        host_note(&call->host, "With --compare any, only crashes and limits are found");
    if (is_one && problem->kind->has_output && !problem_has(problem, ROLE_REFERENCE) &&
        !problem_has(problem, ROLE_CHECKER) && !given->slow && !given->cases &&
        !call->statement.read.page.samples.count)
        host_note(&call->host, "With no reference (--ref FILE), no answer is checked: only crashes "
                               "and limits are found");
    note_several_answers(call);
}

static bool run(Invocation *call, bool searches, Error *err)
{
    const Options *given = &call->options;
    Budget budget = budget_of(given->time);
    AUTO(CaseSamples) samples = {.ends_lines = true};

    if (!open_problem(call, err))
        return false;
    if (call->operands.count < (size_t)!searches + !call->problem_is_named)
        return usage_error(call, err);
    const char *input = searches ? NULL : call->operands.items[--call->operands.count];
    if (searches && !find_inputs(call, budget, err))
        return false;
    bool is_one = names_one_program(call);
    note_limits_of_search(call, is_one);
    if (given->save && !call->problem_is_named)
        return error_usage(err, "--save needs a PROBLEM, whose cases it adds to");
    if (given->cases && !open_samples(call, &samples, err))
        return false;
    SamplesOfStatement stated = {.list = &call->statement.read.page.samples,
                                 .others = &samples.samples,
                                 .drops_answers = call->problem.checker_needed &&
                                                  problem_has(&call->problem, ROLE_REFERENCE)};
    statement_samples_open(&stated, call->statement.file.name, &call->config.arena);
    const FindingOptions options = {
        .input = input,
        .samples = stated.all.count ? &stated.all : NULL,
        .seed = seed_or_fresh(call),
        .count = given->count,
        .budget = budget,
        .search_time = given->time || given->count ? 0 : DEFAULT_TIME,
        .shrink_time = shrink_time(given, searches),
        .is_plain = given->no_feedback,
        .diagnosis = !given->no_diagnosis,
        .leaves_time = given->explain,
        .is_slow = given->slow,
    };
    return is_one ? run_one(call, options, err) : run_several(call, &options, err);
}

bool run_stress(Invocation *call, Error *err)
{
    return run(call, true, err);
}

bool run_shrink(Invocation *call, Error *err)
{
    return run(call, false, err);
}
