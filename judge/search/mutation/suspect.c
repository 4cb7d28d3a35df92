#include "search/mutation/suspect.h"

#include "base/interrupt.h"

static void wake(Suspects *all, Suspect *suspect)
{
    size_t at = 0;

    while (at + 1 < MOST_AWAKE && all->awake[at] != suspect)
        at++;
    if (all->awake[at] && all->awake[at] != suspect)
        subject_close(&all->awake[at]->subject);
    memmove(all->awake + 1, all->awake, at * sizeof(Suspect *));
    all->awake[0] = suspect;
}

/* A submission never runs in place, where one input could leave something for the next. If the
 * judge fails on what it does, that is its verdict, as in `grade`. */
static bool run_submission(Suspects *all, Subject *self, RunKind kind, const Case *item, Run *run,
                           Error *err)
{
    Host *host = self->roles->host;
    Haste usual = host_set_haste(host, host->haste == HASTE_NONE ? HASTE_NONE : HASTE_FORKED);
    bool ran = all->run(self, kind, item, run, err);

    host_set_haste(host, usual);
    if (ran || interrupt_pending())
        return ran;
    run->outcome = (Outcome){.verdict = VERDICT_JE};
    run->in_place = NULL;
    buf_set(&run->message, str(err->message));
    subject_close(self);
    return true;
}

static bool run_suspect(Subject *self, RunKind kind, const Case *item, Run *run, Error *err)
{
    Suspect *suspect = (Suspect *)self;
    Suspects *all = self->context;

    if (suspect->board)
        return mutant_board_run(suspect->board, suspect->mutant, item, run, err);
    wake(all, suspect);
    return suspect->kind == SUSPECT_SUBMISSION ? run_submission(all, self, kind, item, run, err)
                                               : all->run(self, kind, item, run, err);
}

void suspect_open(Suspects *all, Suspect *suspect, Roles *roles)
{
    suspect->subject = (Subject){0};
    if (!suspect->board) {
        suspect->subject = subject_of(
            roles, suspect->assessment ? &suspect->assessment->program : &suspect->program,
            roles->problem->limits);
        all->run = suspect->subject.run;
    }
    suspect->subject.run = run_suspect;
    suspect->subject.context = all;
}

void suspects_rest(Suspects *all)
{
    FOR_EACH (suspect, all) {
        subject_close(&suspect->subject);
        if (suspect->board)
            mutant_board_rest(suspect->board);
    }
}

void suspects_free(Suspects *all)
{
    suspects_rest(all);
    FOR_EACH (suspect, all) {
        free(suspect->label);
        free(suspect->outcomes);
        source_free(&suspect->source);
        program_free(&suspect->program);
    }
    free(all->items);
}

static int most_stakes_first(const void *a, const void *b)
{
    const Suspect *first = *(Suspect *const *)a, *second = *(Suspect *const *)b;
    int more = __builtin_popcountll(second->held) - __builtin_popcountll(first->held);

    return more ? more : first < second ? -1 : 1;
}

void squad_sort(Squad *squad)
{
    SORT(squad, most_stakes_first);
}
