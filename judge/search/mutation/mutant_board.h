/* The mutants of one program on a switchboard, where each is tried without a build of its own. Its
 * runs are leads, and never a verdict. */
#pragma once

#include "search/engine/subject.h"
#include "search/mutation/mutants.h"
#include "search/switchboard/switchboard.h"

typedef struct {
    Roles *roles;
    Switchboard board;
    pid_t owner; /* Of the trial. */
    Trial trial;
    uint64_t measured; /* The hash of the latest input, */
    int64_t allowance; /* and a mutant's time for that; 0 if it tells nothing. */
} MutantBoard;

/* Wires those of the mutants that are wanted, as far as they fit. It may wire none. */
bool mutant_board_build(MutantBoard *self, Roles *roles, const Mutants *mutants, const bool *wanted,
                        Error *err);
/* A mutant's time for the case; 0 if the program fails it here as it is, or is too slow for it. */
bool mutant_board_measure(MutantBoard *self, const Case *item, int64_t *allowance, Error *err);
/* Of one that is wired. The verdict is SK if the case tells nothing. */
bool mutant_board_run(MutantBoard *self, size_t mutant, const Case *item, Run *run, Error *err);
/* Ends what this process started. */
void mutant_board_rest(MutantBoard *self);
void mutant_board_close(MutantBoard *self);
