/* One program and one case: the only place where a run becomes a verdict. */
#pragma once

#include "run/problem/checker.h"
#include "run/toolchain/leaks.h"
#include "run/trial/effects.h"
#include "run/trial/outcome.h"
#include "run/trial/output.h"
#include "run/trial/test_run.h"

typedef struct {
    Roles *roles;
    Runner runner;    /* Has the last run's output. */
    Buf message;      /* Why the last run was not accepted. */
    Buf team_message; /* The same for the program's author, without what is for judges. */
    bool is_leak;     /* A leak is why. */
    Difference difference;
    LeakCheck leak_check;
    bool has_sought_files;
    Text files_advice; /* From its first failure: see named_files.h. */
    /* Of the last run, in a problem that has several passes. */
    struct {
        int64_t number; /* From 1. */
        Blob input;
        CaseFiles checker_files;
    } pass;
    TestRun tests;
} Trial;

void trial_init(Trial *trial, Roles *roles, const Program *program, Limits limits);
/* Fails where the verdict would be JE. */
bool trial_run(Trial *trial, const Case *item, Outcome *outcome, Error *err);
/* What was expected and what the last run gave, around their first difference. The case must be as
 * it was. */
void trial_excerpts(const Trial *trial, Buf *expected, Buf *printed);
/* After a run-time error: a hash of its signal or exit status, and of the fault that the runtime
 * names. Places and values do not count. */
uint64_t trial_crash_kind(const Trial *trial);
void trial_close(Trial *trial);
DEFINE_AUTO(Trial, trial_close)

/* Of all that decides a verdict beside the program and the case: the limits, the comparator, and
 * the checker, which must have been prepared. Shards store it: see hash.h. */
Digest trial_digest(const Roles *roles);
