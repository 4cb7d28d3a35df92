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

bool output_is_right(Roles *roles, const Blob *input, const Blob *answer, const Blob *output,
                     bool *right, Buf *reason, Error *err)
{
    if (!problem_has(roles->problem, ROLE_CHECKER))
        return compare_texts(roles->override && roles->override->compares
                                 ? &roles->override->comparison
                                 : &roles->problem->comparison,
                             answer, output, right, reason, err);
    if (!roles_check(roles, input, answer, output, right, reason, err))
        return false;
    if (!*right && !reason->length)
        buf_append(reason, str("the checker rejects the output"));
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

bool trial_run(Trial *trial, const Blob *input, const Blob *answer, Outcome *outcome, Error *err)
{
    Runner *runner = &trial->runner;
    const RunFacts *facts = &runner->facts;
    bool interactive = trial->roles->problem->interactive;
    Ruling ruling = {0};

    buf_resize(&trial->message, 0);
    if (!(interactive ? interact(trial, input, answer, &ruling, err)
                      : runner_run(runner, NULL, input, err)))
        return false;
    Verdict verdict = ruling.came_first && !ruling.right ? VERDICT_AC : judge_facts(runner);
    *outcome = (Outcome){verdict, (int32_t)(facts->memory / KIB), facts->cpu, facts->wall, verdict};
    if (verdict != VERDICT_AC) {
        buf_resize(&trial->message, 0);
        explain(runner, verdict, &trial->message);
        return verdict != VERDICT_RE || prove_runtime(trial, err);
    }
    if (!interactive && !output_is_right(trial->roles, input, answer, &runner->output,
                                         &ruling.right, &trial->message, err))
        return false;
    if (!ruling.right) {
        outcome->verdict = VERDICT_WA;
        outcome->behaviour = tokens_signature(&runner->output);
        if (!trial->message.length)
            buf_append(&trial->message, str("the checker rejects it"));
        if (!interactive && !runner->output.size) /* A thread's crash leaves the status at 0. */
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
    const Actor *checker = roles->actors[ROLE_CHECKER];
    const int64_t numbers[] = {problem->limits.time,   problem->limits.memory,
                               problem->limits.output, problem->limits.same_for_all,
                               problem->interactive,   checker && actor_is_testlib(checker)};
    Hash hash = hash_start();

    for (size_t i = 0; i < COUNT(numbers); i++)
        hash_number(&hash, numbers[i]);
    hash_field(&hash, str(checker ? checker->fingerprint.hex : ""));
    hash_comparison(&hash, &problem->comparison);
    FOR_EACH (override, &problem->overrides) {
        hash_fields(&hash, &override->cases);
        hash_fields(&hash, &override->checker_arguments);
        hash_comparison(&hash, override->compares ? &override->comparison : &problem->comparison);
    }
    return hash_finish(&hash);
}
