#include "run/toolchain/runner.h"

#include "base/interrupt.h"

#include <signal.h>
#include <sys/wait.h>

/* A resident has only its three streams. */
static bool suits_resident(const Runner *runner, RunRequest run)
{
    const Program *program = runner->program;

    return runner->forks_from_template && !runner->never_in_place &&
           !runner->host->never_in_place && !program->is_watched && !runner_is_sanitized(runner) &&
           !runner->keeps_all_files &&
           (!run.arguments || !run.arguments->count || program->language->fork.count) &&
           !(run.extras && (run.extras->kinds || rules_place_files(&run.problem->rules)));
}

/* False if the run has to be made in a new process. */
static bool run_in_place(Runner *runner, RunRequest run)
{
    Resident *resident = &runner->resident;
    ResidentRun request = {&runner->command,
                           runner_run_limits(runner),
                           runner->preamble,
                           run.input,
                           runner_coverage(runner),
                           run.arguments,
                           runner->program->language->fork.count > 0};
    Error unavailable;

    if (!suits_resident(runner, run) || !resident_wants(resident, &request))
        return false;
    if (!resident->box.launcher)
        runner_open_box(runner, &resident->box, &unavailable);
    case_files_free(&runner->left);
    buf_resize(&runner->left_file, 0);
    return resident_run(resident, &request, &runner->facts, &runner->output);
}

static bool run_believably(Runner *runner, RunRequest run, Error *err)
{
    const RunFacts *facts = &runner->facts;

    runner->was_in_place = run_in_place(runner, run);
    if (runner->was_in_place)
        return runner_check_host_limits(runner, err);
    /* Something outside, such as the kernel when memory is short, may have killed the program or
     * its launcher. Only what happens twice is believed. */
    if (runner_run_and_tidy(runner, run, err) &&
        (facts->stop || !WIFSIGNALED(facts->status) || WTERMSIG(facts->status) != SIGKILL))
        return true;
    return interrupt_pending() ? error_interrupted(err) : runner_run_and_tidy(runner, run, err);
}

typedef struct {
    Runner *runner;
    RunRequest run;
} Rerun;

static uint64_t digest_of_run(const Runner *runner)
{
    uint64_t digest = (uint64_t)runner->facts.stop << 32 | (uint32_t)runner->facts.status;

    FOR_EACH (file, &runner->left)
        digest = digest_add(digest, blob_view(&file->contents));
    return digest_add(digest, blob_view(&runner->output));
}

/* In a box of its own, so that the waiting process keeps whatever has leaked into it. */
static bool rerun_ordinarily(void *context, RunSummary *summary, Error *err)
{
    const Rerun *rerun = context;
    Runner *runner = rerun->runner;

    if (!runner->ordinary) {
        runner->ordinary = allocate(1, sizeof(Runner));
        *runner->ordinary =
            (Runner){runner->host, runner->program, .heap = runner->heap,
                     .scratch_limit = runner->scratch_limit, .is_role = runner->is_role};
    }
    Runner *ordinary = runner->ordinary;
    ordinary->limits = runner->limits;
    ordinary->keeps_all_files = runner->keeps_all_files;
    ordinary->keeps_printed = runner->keeps_printed;
    ordinary->preamble = runner->preamble;
    runner_want_report(ordinary, runner->watch.wants_report);
    if (!run_believably(ordinary, rerun->run, err))
        return false;
    *summary = (RunSummary){digest_of_run(ordinary), ordinary->facts.cpu,
                            ordinary->facts.stop == STOP_CPU || ordinary->facts.stop == STOP_WALL};
    return true;
}

static void adopt_ordinary_run(Runner *runner)
{
    Runner *ordinary = runner->ordinary;
    CaseFiles left = runner->left;

    runner->facts = ordinary->facts;
    runner->was_in_place = false;
    runner->watch.ending = ordinary->watch.ending;
    blob_swap(&runner->output, &ordinary->output);
    blob_swap(&runner->errors, &ordinary->errors);
    buf_set(&runner->left_file, buf_view(&ordinary->left_file));
    runner->left = ordinary->left;
    ordinary->left = left;
    runner->host->latest = (Provenance){0};
}

typedef struct {
    Rerun rerun;
    uint64_t in_place;
    int runs;
} Checking;

/* The first ordinary run replaces the one in place if the two differ. Those after it only tell
 * why, and must not hide a failure that it had. */
static bool rerun_to_check(void *context, RunSummary *summary, Error *err)
{
    Checking *checking = context;

    if (!rerun_ordinarily(&checking->rerun, summary, err))
        return false;
    if (!checking->runs++ && !summary->is_void && summary->digest != checking->in_place)
        adopt_ordinary_run(checking->rerun.runner);
    return true;
}

/* A role that fails ends the command, so that is always checked. */
static bool needs_check(Runner *runner)
{
    int status = runner->facts.status;

    if (!runner->is_role || !status || status == runner->checked_status)
        return sampler_picks(&runner->sampler, runner->shortcut, runner->facts.cpu);
    runner->checked_status = status;
    return true;
}

static bool run_checked(Runner *runner, RunRequest run, Error *err)
{
    Host *host = runner->host;
    const Program *program = runner->program;
    Rerun rerun = {runner, run};
    RunSummary summary;

    host->latest = (Provenance){0};
    if (!runner->forks_from_template)
        return run_believably(runner, run, err);
    if (runner->wants_ordinary) {
        if (!rerun_ordinarily(&rerun, &summary, err))
            return false;
        adopt_ordinary_run(runner);
        return true;
    }
    if (!runner->shortcut && !runner->never_in_place)
        runner->shortcut =
            shortcuts_find(host->shortcuts, program->folder,
                           program->given_name ? program->given_name : program->main);
    runner->never_in_place |= !shortcut_is_open(runner->shortcut);
    if (!run_believably(runner, run, err))
        return false;
    host->latest = (Provenance){true, runner->was_in_place ? runner->shortcut : NULL};
    if (!runner->was_in_place || runner->gives_leads || !needs_check(runner))
        return true;
    Checking checking = {rerun, .in_place = digest_of_run(runner)};
    CrossCheck check = {host->shortcuts, runner->shortcut, rerun_to_check, &checking,
                        runner->may_vary};
    return cross_check_run(check, checking.in_place, err);
}

bool runner_run(Runner *runner, const Strings *arguments, const Blob *input, Error *err)
{
    return run_checked(runner, (RunRequest){arguments, .input = input}, err);
}

bool runner_run_case(Runner *runner, const Problem *problem, const Strings *arguments,
                     const Case *item, Error *err)
{
    AUTO(Strings) all = {0};

    if (arguments)
        strings_add_all(&all, arguments);
    strings_add_all(&all, &item->extras.arguments);
    return run_checked(
        runner, (RunRequest){all.count ? &all : NULL, &item->input, problem, &item->extras}, err);
}
