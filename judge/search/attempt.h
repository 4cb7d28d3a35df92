/* A program against the reference, on inputs that are not stored. */
#pragma once

#include "trial/trial.h"

typedef struct {
    Case item;
    Blob output;
    Outcome outcome;
    Buf message, team_message;
} Attempt;

void attempt_swap(Attempt *a, Attempt *b);
void attempt_free(Attempt *attempt);
DEFINE_AUTO(Attempt, attempt_free)

typedef struct {
    Roles *roles;
    Trial quick, ordinary;
} Tester;

void tester_init(Tester *tester, Roles *roles, const Program *program, Limits limits);
/* The trial that forks from a template where that works. */
Trial *tester_fastest(Tester *tester);
/* Runs the program on the attempt's case, in that trial. */
bool tester_try(Tester *tester, Attempt *attempt, Error *err);
/* The same in an ordinary run, whose result is the one that `grade` would give. */
bool tester_confirm(Tester *tester, Attempt *attempt, Error *err);
static inline bool tester_forks(const Tester *tester)
{
    return tester->quick.runner.forks_from_template;
}

/* Whether its runs are forks of a compiled program, and so cheap enough to spend by the thousand.
 */
bool tester_is_quick(const Tester *tester);
void tester_close(Tester *tester);
DEFINE_AUTO(Tester, tester_close)
