#include "run/trial/trial.h"

#include "base/clock.h"
#include "run/problem/driven.h"
#include "run/problem/named_files.h"
#include "run/toolchain/teacher_files.h"
#include "run/trial/compare.h"
#include "run/trial/facts.h"
#include "run/trial/interact.h"
#include "run/trial/log_outline.h"
#include "run/trial/normalize.h"
#include "workspace/config/values.h"

void trial_init(Trial *trial, Roles *roles, const Program *program, Limits limits)
{
    *trial = (Trial){.roles = roles};
    runner_init(&trial->runner, roles->host, program, limits);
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
    toolchain->proven = judge_facts(&runner, 0) != VERDICT_RE;
    failure_describe(&runner, VERDICT_RE, FOR_JUDGES, &message);
    return toolchain->proven || error_judge(err, "%s cannot run even an empty program here: %s",
                                            language->title, buf_text(&message));
}

/* A testlib interactor has no way to ask, so it gets all the passes, each on the log of the last.
 */
static bool asks_for_pass(const Trial *trial, const Ruling *ruling)
{
    const Problem *problem = trial->roles->problem;

    return ruling->checker_files.count ||
           (trial->pass.number < problem->passes && problem->kind->converses &&
            role_program_is_testlib(roles_prepared(trial->roles, problem_interactor(problem))));
}

/* What the driver would have checked afterwards is not passed by leaving. */
static bool rule_on_ending(Trial *trial, const Case *item, Ruling *ruling, Error *err)
{
    bool left_early;

    if (!driven_left_early(trial->roles, &trial->runner, item, &left_early, err))
        return false;
    if (left_early) {
        ruling->right = ruling->is_scored = false;
        buf_set(&ruling->reason, str(LEFT_EARLY));
        buf_set(&ruling->for_team, str(LEFT_EARLY));
    }
    return true;
}

static bool run_once(Trial *trial, const Case *item, Outcome *outcome, Ruling *ruling, Error *err)
{
    const ProblemKind *kind = trial->roles->problem->kind;
    Runner *runner = &trial->runner;
    const RunFacts *facts = &runner->facts;
    bool checker_ended_first = false;

    trial->difference = (Difference){&item->answer, &runner->output,
                                     *problem_comparison(trial->roles->problem, &item->settings)};
    if (!(kind->converses ? interact(trial->roles, runner, item, ruling, &checker_ended_first, err)
                          : runner_run_case(runner, trial->roles->problem, NULL, item, err)))
        return false;
    Verdict verdict = checker_ended_first && ruling_rejects(ruling)
                          ? VERDICT_AC
                          : judge_facts(runner, case_status(trial->roles->problem, item));
    *outcome =
        (Outcome){verdict, (int32_t)(facts->memory / KIB), facts->cpu, facts->wall, .score = 0};
    if (verdict != VERDICT_AC)
        return verdict != VERDICT_RE || prove_runtime(trial, err);
    if (!driven_drop_strays(trial->roles, runner, item, err))
        return false;
    ruling->right |= item->lacks_answer;
    if (kind->converses && ruling->right && asks_for_pass(trial, ruling))
        return true;
    if (!item->lacks_answer && !(kind->converses ? interactor_log_judge : output_judge)(
                                   trial->roles, item, &runner->output, ruling, err))
        return false;
    if (ruling->right && !item->lacks_answer && kind->has_output &&
        !effects_judge(trial->roles->problem, item, runner, ruling, &trial->difference, err))
        return false;
    if (ruling->right && !item->lacks_answer && kind->has_output &&
        !rule_on_ending(trial, item, ruling, err))
        return false;
    outcome->score = ruling->is_scored ? ruling->share : ruling->right;
    /* A thread that dies leaves the status at 0. */
    if (!ruling->right)
        outcome->verdict =
            outcome->score <= 0 && ran_out_of_heap(runner) ? VERDICT_MLE : VERDICT_WA;
    if (outcome->verdict == VERDICT_WA)
        outcome->signature = tokens_signature(trial->difference.got);
    return true;
}

/* It borrows all that it has. */
static Case current_pass(const Trial *trial, const Case *item)
{
    Case pass = *item;

    if (trial->pass.number > 1) {
        pass.input = trial->pass.input;
        pass.checker_files = &trial->pass.checker_files;
    }
    return pass;
}

/* The limits hold for each pass, so the outcome has the most that any took. */
static bool run_passes(Trial *trial, const Case *item, Outcome *outcome, Ruling *ruling, Error *err)
{
    int64_t most = trial->roles->problem->passes;

    trial->pass.number = 1;
    if (!run_once(trial, item, outcome, ruling, err))
        return false;
    while (outcome->verdict == VERDICT_AC && asks_for_pass(trial, ruling)) {
        const CaseFile *next = case_files_find(&ruling->checker_files, NEXT_PASS_FILE);
        Outcome before = *outcome;
        if (trial->pass.number++ == most)
            return error_judge(err, "the checker asks for a pass after the last of %d", (int)most);
        blob_copy(&trial->pass.input, next ? &next->contents : &trial->runner.output);
        case_files_free(&trial->pass.checker_files);
        trial->pass.checker_files = ruling->checker_files;
        ruling->checker_files = (CaseFiles){0};
        const Case pass = current_pass(trial, item);
        if (!run_once(trial, &pass, outcome, ruling, err))
            return false;
        trial->difference.expected = &item->answer;
        outcome->cpu = MAX(outcome->cpu, before.cpu);
        outcome->wall = MAX(outcome->wall, before.wall);
        outcome->memory_kib = MAX(outcome->memory_kib, before.memory_kib);
    }
    return true;
}

/* A search's runs are not shown, so they get none. */
static bool add_transcript(Trial *trial, const Case *item, const Outcome *outcome, Buf *message,
                           Error *err)
{
    const Case pass = current_pass(trial, item);
    int64_t time = outcome->verdict == VERDICT_TLE ? SECOND : 4 * outcome->wall + SECOND;

    return !trial->roles->problem->kind->converses || trial->runner.forks_from_template ||
           interact_transcribe(trial->roles, &trial->runner, &pass, time, message, err);
}

/* A collector's heap is first given what the runtime leaves of the limit. That is a guess, so a run
 * that fails for memory gets another: with ample room if the heap ran out, and with less if
 * the process outgrew the limit. */
static bool run_with_fitting_heap(Trial *trial, const Case *item, Outcome *outcome, Ruling *ruling,
                                  Error *err)
{
    Runner *runner = &trial->runner;
    int64_t usual = runner->heap;

    if (!run_passes(trial, item, outcome, ruling, err))
        return false;
    if (outcome->verdict != VERDICT_MLE || !runner->program->language->heap_reserve)
        return true;
    Outcome first = *outcome;
    runner_set_heap(runner, runner->facts.memory > runner->limits.memory
                                ? usual * 2 / 3
                                : 4 * runner->limits.memory);
    bool ran = run_passes(trial, item, outcome, ruling, err);
    runner_set_heap(runner, usual);
    if (outcome->verdict == VERDICT_TLE) /* From collecting all the time. */
        *outcome = first;
    return ran;
}

static bool describe_failure(Trial *trial, const Case *item, const Outcome *outcome,
                             const Ruling *ruling, Error *err)
{
    const Problem *problem = trial->roles->problem;
    Buf *messages[] = {[FOR_JUDGES] = &trial->message, [FOR_AUTHOR] = &trial->team_message};
    const Buf *reasons[] = {[FOR_JUDGES] = &ruling->reason, [FOR_AUTHOR] = &ruling->for_team};
    bool is_wrong = outcome->verdict == VERDICT_WA;
    AUTO(Buf) ending = {0};

    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        if (problem->passes)
            buf_printf(messages[audience], "in pass %d: ", (int)trial->pass.number);
        if (is_wrong)
            buf_append(messages[audience],
                       reasons[audience]->length
                           ? buf_view(reasons[audience])
                           : str(problem_has(problem, ROLE_CHECKER) ||
                                         !problem->programs[ROLE_INTERACTOR].is_on_trial
                                     ? "the checker rejects the output"
                                     : "the interactor rejects it"));
        if (!is_wrong || !problem->kind->converses)
            failure_describe(&trial->runner, outcome->verdict, audience, messages[audience]);
    }
    if (!trial->has_sought_files && !item->extras.kinds)
        trial->files_advice = named_files_advice(problem, &trial->runner, true);
    trial->has_sought_files = true;
    if (trial->files_advice)
        buf_printf(&ending, "\nThe program %s.", trial->files_advice);
    else if (is_wrong && problem->rules.output_file && !trial->runner.output.size)
        buf_printf(&ending, "\nThe output is to be written to the file %s.",
                   problem->rules.output_file);
    if (!add_transcript(trial, item, outcome, &ending, err))
        return false;
    for (size_t i = 0; i < COUNT(messages); i++)
        buf_append(messages[i], buf_view(&ending));
    return true;
}

bool trial_run(Trial *trial, const Case *item, Outcome *outcome, Error *err)
{
    AUTO(Ruling) ruling = {0};

    buf_resize(&trial->message, 0);
    buf_resize(&trial->team_message, 0);
    trial->is_leak = false;
    if (!test_run_update(&trial->tests, trial->roles, &trial->runner, &trial->leak_check, item,
                         err))
        return false;
    if (trial->tests.expected.count) {
        static const Blob nothing;
        *outcome = test_run_judge(&trial->tests, item->test, FOR_JUDGES, &trial->message);
        test_run_judge(&trial->tests, item->test, FOR_AUTHOR, &trial->team_message);
        /* After a run that ended well, only the check for leaks gives RE. */
        trial->is_leak = outcome->verdict == VERDICT_RE && trial->leak_check.has_leak &&
                         driver_ended_well(&trial->tests.run);
        /* The report has the other tests too, which may be secret. */
        trial->difference = (Difference){&nothing, .got = &nothing};
        return true;
    }
    runner_want_report(&trial->runner, false);
    if (!run_with_fitting_heap(trial, item, outcome, &ruling, err) ||
        (outcome->verdict == VERDICT_AC &&
         !leak_check_run(&trial->leak_check, &trial->runner, trial->roles->problem, item,
                         &trial->message, err)))
        return false;
    if (trial->message.length) {
        *outcome =
            (Outcome){VERDICT_RE, outcome->memory_kib, outcome->cpu, outcome->wall, .score = 0};
        buf_set(&trial->team_message, buf_view(&trial->message));
        trial->is_leak = trial->leak_check.has_leak;
        return true;
    }
    return outcome->verdict == VERDICT_AC || describe_failure(trial, item, outcome, &ruling, err);
}

uint64_t trial_crash_kind(const Trial *trial)
{
    const RunFacts *facts = &trial->runner.facts;
    AUTO(Text) ending = trial->is_leak ? text_copy("a leak") : run_describe_ending(facts);
    AUTO(Text) fault = trial->is_leak ? NULL : log_fault(run_log(facts));
    Hash hash = hash_start();

    hash_field(&hash, str(ending));
    hash_field(&hash, str(fault));
    return hash_finish_as_number(&hash);
}

void trial_excerpts(const Trial *trial, Buf *expected, Buf *printed)
{
    compare_excerpts(&trial->difference.comparison, trial->difference.expected,
                     trial->difference.got, expected, printed);
}

void trial_close(Trial *trial)
{
    runner_close(&trial->runner);
    leak_check_close(&trial->leak_check);
    blob_free(&trial->pass.input);
    case_files_free(&trial->pass.checker_files);
    test_run_free(&trial->tests);
    text_free(&trial->files_advice);
    buf_free(&trial->message);
    buf_free(&trial->team_message);
}

static void hash_comparison(Hash *hash, const Comparison *how)
{
    AUTO(Text) text = text_format("%d%d%d%d %a %a", how->exact, how->ignore_case, how->same_spaces,
                                  how->floats, how->absolute, how->relative);
    hash_field(hash, str(text));
    if (how->any || comparison_normalizes(how)) {
        hash_number(hash, 4 * how->lines + 2 * how->any + how->prompts);
        hash_fields(hash, &how->ignore);
    }
}

/* The others are in the program. */
static void hash_rules(Hash *hash, const ProgramRules *rules)
{
    AUTO(TeacherFiles) files = {0};
    AUTO(Blob) contents = {0};
    Error later;

    if (!rules->status && !rules_place_files(rules))
        return;
    hash_number(hash, rules->status);
    hash_field(hash, str(rules->input_file));
    hash_field(hash, str(rules->output_file));
    if (!rules->known) /* Options have made the problem, so it has no teacher. */
        return;
    FOR_EACH (language, rules->known)
        if (language == rules->known->items || rules->include)
            teacher_files_list(&files, rules, *language, &later);
    FOR_EACH (path, &files.paths)
        if (blob_load(&contents, *path, &later))
            hash_field(hash, blob_view(&contents));
}

Digest trial_digest(const Roles *roles)
{
    const Problem *problem = roles->problem;
    const RoleProgram *checker = roles_prepared(roles, ROLE_CHECKER);
    const int64_t numbers[] = {problem->limits.time,
                               problem->limits.memory,
                               problem->limits.output,
                               problem->limits.same_for_all,
                               problem->kind - PROBLEM_KINDS,
                               checker ? role_program_convention(checker) - CONVENTION_ICPC : 0};
    Hash hash = hash_start();

    for (size_t i = 0; i < COUNT(numbers); i++)
        hash_number(&hash, numbers[i]);
    hash_field(&hash, str(checker ? checker->fingerprint.hex : ""));
    for (Role role = 0; role < ROLE_COUNT; role++) {
        AUTO(Text) points = text_format("%a", problem->programs[role].full_points);
        if (problem->programs[role].full_points > 0)
            hash_field(&hash, str(points));
    }
    if (problem_has(problem, ROLE_INTERACTOR))
        hash_field(&hash, str(roles_fingerprint(roles, ROLE_INTERACTOR).hex));
    if (problem->passes)
        hash_number(&hash, problem->passes);
    hash_rules(&hash, &problem->rules);
    hash_comparison(&hash, &problem->comparison);
    FOR_EACH (override, &problem->overrides) {
        hash_fields(&hash, &override->cases);
        hash_fields(&hash, &override->settings.checker_arguments);
        AUTO(Text) scores =
            text_format("%d %a", (int) override->settings.scores, override->settings.full_points);
        if (override->settings.scores || override->settings.full_points > 0 ||
            override->settings.is_worth_nothing)
            hash_field(&hash, str(scores));
        hash_comparison(&hash, problem_comparison(problem, &override->settings));
    }
    return hash_finish(&hash);
}
