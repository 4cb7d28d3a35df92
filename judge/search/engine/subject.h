/* A program that a search tries its inputs on. */
#pragma once

#include "run/trial/trial.h"
#include "search/engine/evaluation.h"

typedef enum {
    RUN_QUICK,   /* Forked from a template or, in a search, in place; where that works. */
    RUN_ORDINARY /* As `grade` would run it. Only such a run is reported. */
} RunKind;

typedef struct Subject {
    /* Fills in the outcome and the texts. A test puts a function of its own here. */
    bool (*run)(struct Subject *self, RunKind kind, const Case *item, Run *run, Error *err);
    bool forks;    /* Else every run is an ordinary one. */
    bool is_cheap; /* Its runs are forks of a compiled program, and can be spent by the thousand. */

    void *context; /* For such a function. */
    Roles *roles;
    const Program *program;
    Limits limits;
    pid_t owner; /* The process that the trials belong to. A worker starts its own. */
    Trial trials[2];
} Subject;

/* Nothing is started yet. */
Subject subject_of(Roles *roles, const Program *program, Limits limits);
/* Does nothing if the evaluation has such a run of this subject already. An ordinary run after one
 * in place is a cross-check too. */
bool subject_try(Subject *self, RunKind kind, Evaluation *evaluation, Error *err);
/* One run, of which only the outcome is wanted. */
bool subject_outcome(Subject *self, RunKind kind, const Case *item, Outcome *outcome, Error *err);
/* Ends what this process started. It may be used again. */
void subject_close(Subject *self);
DEFINE_AUTO(Subject, subject_close)

/* One run in a trial, which may be of any build. */
bool run_in_trial(Trial *trial, const Case *item, Run *run, Error *err);
