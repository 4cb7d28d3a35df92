#include "search/engine/subject.h"

#include "run/pool/pool.h"

#include <sys/wait.h>

bool run_in_trial(Trial *trial, const Case *item, Run *run, Error *err)
{
    if (!trial_run(trial, item, &run->outcome, err))
        return false;
    run->offence.is_leak = trial->is_leak;
    run->offence.has_wrong_status = run->outcome.verdict == VERDICT_RE && !trial->is_leak &&
                                    WIFEXITED(trial->runner.facts.status) &&
                                    WEXITSTATUS(trial->runner.facts.status);
    if (trial->is_leak)
        memcpy(run->offence.leak_place, trial->leak_check.place, LEAK_PLACE_BYTES);
    run->in_place = trial->runner.was_in_place ? trial->runner.shortcut : NULL;
    blob_swap(&run->output, &trial->runner.output);
    buf_set(&run->message, buf_view(&trial->message));
    buf_set(&run->team_message, buf_view(&trial->team_message));
    buf_set(&run->left_file, buf_view(&trial->runner.left_file));
    return true;
}

static bool run_program(Subject *self, RunKind kind, const Case *item, Run *run, Error *err)
{
    pid_t process = pool_process();

    if (self->owner != process) {
        self->owner = process;
        for (size_t i = 0; i < COUNT(self->trials); i++)
            trial_init(&self->trials[i], self->roles, self->program, self->limits);
        self->trials[RUN_QUICK].runner.forks_from_template = true;
    }
    self->trials[RUN_QUICK].runner.never_in_place = self->roles->host->haste != HASTE_IN_PLACE;
    return run_in_trial(&self->trials[self->forks ? kind : RUN_ORDINARY], item, run, err);
}

Subject subject_of(Roles *roles, const Program *program, Limits limits)
{
    bool forks = language_has_fork_server(host_toolchain(roles->host, program->language)->language);

    return (Subject){run_program,
                     forks,
                     forks && language_can(program->language, ABILITY_QUICK_START),
                     .roles = roles,
                     .program = program,
                     .limits = limits};
}

typedef struct {
    Subject *subject;
    Evaluation *evaluation;
} Retrial;

/* A crash may cut the output anywhere. */
static uint64_t digest_of(const Run *run)
{
    Verdict verdict = run->outcome.verdict;
    bool has_ended = verdict == VERDICT_AC || verdict == VERDICT_WA;

    return digest_add(verdict, has_ended ? blob_view(&run->output) : str(""));
}

static bool try_ordinarily(void *context, RunSummary *summary, Error *err)
{
    const Retrial *retrial = context;
    Run *run = &retrial->evaluation->run;

    if (!retrial->subject->run(retrial->subject, RUN_ORDINARY, &retrial->evaluation->item, run,
                               err))
        return false;
    *summary = (RunSummary){digest_of(run), run->outcome.cpu, run->outcome.verdict == VERDICT_TLE};
    return true;
}

bool subject_try(Subject *self, RunKind kind, Evaluation *evaluation, Error *err)
{
    Run *run = &evaluation->run;

    if (run->subject == self && (run->is_ordinary || kind == RUN_QUICK))
        return true;
    Shortcut *shortcut = run->subject == self ? run->in_place : NULL;
    run->subject = NULL;
    if (shortcut
            ? !cross_check_run((CrossCheck){self->roles->host->shortcuts, shortcut, try_ordinarily,
                                            .context = &(Retrial){self, evaluation}},
                               digest_of(run), err)
            : !self->run(self, kind, &evaluation->item, run, err))
        return false;
    run->subject = self;
    run->is_ordinary = kind == RUN_ORDINARY || !self->forks;
    return true;
}

bool subject_outcome(Subject *self, RunKind kind, const Case *item, Outcome *outcome, Error *err)
{
    AUTO(Evaluation) scratch = {0};
    bool ran = self->run(self, kind, item, &scratch.run, err);

    *outcome = scratch.run.outcome;
    return ran;
}

void subject_close(Subject *self)
{
    for (size_t i = 0; self->owner == pool_process() && i < COUNT(self->trials); i++)
        trial_close(&self->trials[i]);
    self->owner = 0;
}
