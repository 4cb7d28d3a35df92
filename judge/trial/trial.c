#include "trial/trial.h"

#include "base/unicode.h"
#include "config/values.h"
#include "trial/compare.h"
#include "trial/interact.h"

#include <signal.h>
#include <sys/wait.h>

void trial_init(Trial *trial, Roles *roles, const Program *program, Limits limits)
{
    *trial = (Trial){.roles = roles};
    runner_init(&trial->runner, roles->host, program, limits);
}

bool output_judge(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err)
{
    if (!problem_has(roles->problem, ROLE_CHECKER))
        return compare_texts(problem_comparison(roles->problem, &item->settings), &item->answer,
                             output, &ruling->right, &ruling->reason, err);
    if (!roles_check(roles, item, output, ruling, err))
        return false;
    if (!ruling->right && !ruling->reason.length)
        buf_append(&ruling->reason, str("the checker rejects the output"));
    return true;
}

/* A runtime with a heap limit gives up before its resident memory shows it. */
static bool ran_out_of_heap(const Runner *runner)
{
    FOR_EACH (sign, &runner->program->language->out_of_memory)
        if (str_contains(run_log(&runner->facts), *sign))
            return !runner->facts.stop && !run_exited_with(&runner->facts, 0);
    return false;
}

/* AC here means only that the output is worth comparing. */
static Verdict judge_facts(const Runner *runner)
{
    const RunFacts *facts = &runner->facts;

    if (facts->memory > runner->limits.memory || ran_out_of_heap(runner))
        return VERDICT_MLE;
    if (facts->cpu > runner->limits.time || facts->stop == STOP_CPU || facts->stop == STOP_WALL)
        return VERDICT_TLE;
    if (runner->output.size > (size_t)runner->limits.output ||
        (WIFSIGNALED(facts->status) && WTERMSIG(facts->status) == SIGXFSZ))
        return VERDICT_OLE;
    return run_exited_with(facts, 0) ? VERDICT_AC : VERDICT_RE;
}

/* Python says what happened last, and most others first, so show both ends. */
static void add_log(const Runner *runner, Buf *message)
{
    enum { END_LINES = 5, LINE_BYTES = 200 };
    Str log = str_trim(run_log(&runner->facts)), line;
    AUTO(Buf) excerpt = {0};
    size_t count = 0;

    for (Str rest = log; str_split(&rest, '\n', &line);)
        count++;
    for (size_t i = 0; str_split(&log, '\n', &line); i++) {
        AUTO(Text) copy = str_copy(line);
        AUTO(Text) worded = program_reword(runner->program, copy);
        if (i < END_LINES || i + END_LINES >= count)
            buf_printf(&excerpt, "\n%.*s", LINE_BYTES, worded);
        else if (i == END_LINES)
            buf_append(&excerpt, str("\n..."));
    }
    utf8_repair(message, buf_view(&excerpt));
}

static void explain(const Runner *runner, Verdict verdict, Buf *message)
{
    const Limits *limits = &runner->limits;
    AUTO(Text) limit = verdict == VERDICT_TLE
                           ? format_duration(limits->time)
                           : format_bytes(verdict == VERDICT_MLE ? limits->memory : limits->output);
    AUTO(Text) ending = run_describe_ending(&runner->facts);

    if (verdict == VERDICT_MLE) {
        buf_printf(message, "needed more than %s of memory", limit);
    } else if (verdict == VERDICT_OLE) {
        buf_printf(message, "wrote more than %s", limit);
    } else if (verdict == VERDICT_TLE && runner->facts.stop != STOP_WALL) {
        buf_printf(message, "used more than %s of CPU time", limit);
    } else {
        buf_append(message, str(ending));
        add_log(runner, message);
    }
}

/* A runtime that cannot even start would make every program look as if it crashed. */
static bool prove_runtime(Trial *trial, Error *err)
{
    Host *host = trial->roles->host;
    const Language *language = trial->runner.program->language;
    Toolchain *toolchain = host_toolchain(host, language);
    AUTO(Program) canary = {0};
    AUTO(Runner) runner = {0};
    AUTO(Buf) message = {0};

    if (toolchain->proven || !language->canary || toolchain->language->run.items[0][0] == '{')
        return true;
    if (!program_build_canary(&canary, host, language, err))
        return false;
    runner_init(&runner, host, &canary, trial->roles->problem->limits);
    if (!runner_run(&runner, NULL, &(Blob){0}, err))
        return false;
    toolchain->proven = judge_facts(&runner) != VERDICT_RE;
    explain(&runner, VERDICT_RE, &message);
    return toolchain->proven || error_judge(err, "%s cannot run even an empty program here: %s",
                                            language->title, buf_text(&message));
}

bool trial_run(Trial *trial, const Case *item, Outcome *outcome, Error *err)
{
    const ProblemKind *kind = trial->roles->problem->kind;
    Runner *runner = &trial->runner;
    const RunFacts *facts = &runner->facts;
    AUTO(Ruling) ruling = {0};
    bool checker_ended_first = false;

    buf_resize(&trial->message, 0);
    if (!(kind->converses ? interact(trial->roles, runner, item, &ruling, &checker_ended_first, err)
                          : runner_run(runner, NULL, &item->input, err)))
        return false;
    Verdict verdict = checker_ended_first && !ruling.right ? VERDICT_AC : judge_facts(runner);
    *outcome =
        (Outcome){verdict, (int32_t)(facts->memory / KIB), facts->cpu, facts->wall, .score = 0};
    if (verdict != VERDICT_AC) {
        explain(runner, verdict, &trial->message);
        return verdict != VERDICT_RE || prove_runtime(trial, err);
    }
    if (kind->has_output && !output_judge(trial->roles, item, &runner->output, &ruling, err))
        return false;
    outcome->score = ruling.right;
    if (!ruling.right) {
        outcome->verdict = VERDICT_WA;
        outcome->signature = tokens_signature(&runner->output);
        buf_set(&trial->message,
                ruling.reason.length ? buf_view(&ruling.reason) : str("the checker rejects it"));
        if (kind->has_output && !runner->output.size) /* A thread's crash leaves the status at 0. */
            add_log(runner, &trial->message);
    }
    return true;
}

void trial_close(Trial *trial)
{
    runner_close(&trial->runner);
    buf_free(&trial->message);
}

static void hash_comparison(Hash *hash, const Comparison *how)
{
    AUTO(Text) text = text_format("%d%d%d%d %a %a", how->exact, how->ignore_case, how->same_spaces,
                                  how->floats, how->absolute, how->relative);
    hash_field(hash, str(text));
}

Digest trial_digest(const Roles *roles)
{
    const Problem *problem = roles->problem;
    const RoleProgram *checker = roles_prepared(roles, ROLE_CHECKER);
    const int64_t numbers[] = {
        problem->limits.time,          problem->limits.memory,
        problem->limits.output,        problem->limits.same_for_all,
        problem->kind - PROBLEM_KINDS, checker && role_program_is_testlib(checker)};
    Hash hash = hash_start();

    for (size_t i = 0; i < COUNT(numbers); i++)
        hash_number(&hash, numbers[i]);
    hash_field(&hash, str(checker ? checker->fingerprint.hex : ""));
    hash_comparison(&hash, &problem->comparison);
    FOR_EACH (override, &problem->overrides) {
        hash_fields(&hash, &override->cases);
        hash_fields(&hash, &override->settings.checker_arguments);
        hash_comparison(&hash, problem_comparison(problem, &override->settings));
    }
    return hash_finish(&hash);
}
