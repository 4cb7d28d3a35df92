#include "search/mutation/mutant_board.h"

#include "search/engine/sources.h"

/* Hundreds of mutants meet each input, so it must be a quick one. The board is built without
 * optimisation, which makes this a few milliseconds of the program's own time. */
#define SLOWEST_RUN (60 * MILLISECOND)
/* A mutant has timed out at this multiple of the unchanged run, plus a slack for noise. */
enum { SLOWDOWN = 5 };
#define SLACK (15 * MILLISECOND)
/* Fuel for each microsecond of that: more than any program spends, so the clock decides. */
enum { AMPLE_FUEL = 2000 };

bool mutant_board_build(MutantBoard *self, Roles *roles, const Mutants *mutants, const bool *wanted,
                        Error *err)
{
    *self = (MutantBoard){roles,
                          .board = {&mutants->tree, &mutants->edits,
                                    .states = allocate(mutants->edits.count, sizeof(SwitchState))}};
    for (size_t i = 0; i < mutants->edits.count; i++)
        self->board.states[i] = wanted[i] ? SWITCH_WAITING : SWITCH_SET_ASIDE;
    return switchboard_build(&self->board, roles->host, err);
}

static bool run_with(MutantBoard *self, Combination chosen, const Case *item, int64_t time,
                     Run *run, Error *err)
{
    Runner *runner = &self->trial.runner;
    AUTO(Buf) preamble = {0};

    if (self->owner != pool_process()) {
        self->owner = pool_process();
        trial_init(&self->trial, self->roles, &self->board.variant.program,
                   self->roles->problem->limits);
        runner->forks_from_template = runner->gives_leads = true;
    }
    switchboard_set(&self->board, (Setting){chosen, AMPLE_FUEL * time, false}, &preamble);
    runner->limits.time = time;
    runner->preamble = buf_view(&preamble);
    bool ran = run_in_trial(&self->trial, item, run, err);
    runner->preamble = (Str){0};
    run->in_place = NULL;
    return ran;
}

bool mutant_board_measure(MutantBoard *self, const Case *item, int64_t *allowance, Error *err)
{
    uint64_t hash = text_hash(blob_view(&item->input)) + item->settings.override + 1;
    AUTO(Evaluation) unchanged = {0};

    if (hash != self->measured) {
        if (!run_with(self, (Combination){.count = 0}, item, SLOWEST_RUN, &unchanged.run, err))
            return false;
        self->measured = hash;
        self->allowance = evaluation_verdict(&unchanged) == VERDICT_AC
                              ? SLOWDOWN * unchanged.run.outcome.cpu + SLACK
                              : 0;
    }
    *allowance = self->allowance;
    return true;
}

bool mutant_board_run(MutantBoard *self, size_t mutant, const Case *item, Run *run, Error *err)
{
    int64_t allowance;

    run->outcome = (Outcome){.verdict = VERDICT_SK};
    run->in_place = NULL;
    return mutant_board_measure(self, item, &allowance, err) &&
           (!allowance ||
            run_with(self, (Combination){{(int)mutant}, 1}, item, allowance, run, err));
}

void mutant_board_rest(MutantBoard *self)
{
    if (self->owner == pool_process())
        trial_close(&self->trial);
    self->owner = 0;
}

void mutant_board_close(MutantBoard *self)
{
    mutant_board_rest(self);
    switchboard_close(&self->board);
    free(self->board.states);
}
