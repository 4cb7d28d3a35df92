/* A box confines one program and runs it any number of times. All the costly set-up happens once,
 * when it opens. Its processes end when it closes, or when the process that opened it dies. */
#pragma once

#include "run/sandbox/run.h"
#include "run/sandbox/sandbox.h"

#include <sys/types.h>

typedef struct {
    Strings readable;    /* Beside the system's folders. */
    Strings environment; /* NAME=VALUE, with {scratch} replaced. HOME and TMPDIR are added. */
    bool forks;
    int64_t scratch_limit;
} BoxPolicy;

void box_policy_free(BoxPolicy *policy);
DEFINE_AUTO(BoxPolicy, box_policy_free)

typedef struct {
    pid_t launcher;
    Fd channel;
    Fd scratch; /* The programs' current folder. Emptying it between runs is up to the caller. */
    TempFolder scratch_path;
} Box;

bool box_open(Box *box, const Sandbox *sandbox, const BoxPolicy *policy, Error *err);
/* A path into the scratch folder that works from outside its namespace. */
char *box_scratch_path(const Box *box, const char *name);

/* fds become the program's descriptors 0, 1, 3 and 4. The first argument is the path to run. */
bool box_start(Box *box, const Strings *arguments, const RunLimits *limits, const int *fds,
               size_t fd_count, Error *err);
/* The same for a program with the fork server in it and just descriptors 0 and 1. Unless the server
 * takes a run's arguments, they must be those of the last such run. It is started as usual if the
 * server does not answer. */
bool box_start_forked(Box *box, const Strings *arguments, const RunLimits *limits, const int *fds,
                      size_t fd_count, Error *err);
/* Asks for the program to be killed; box_wait still follows. */
void box_stop(Box *box);
bool box_wait(Box *box, RunFacts *facts, Error *err);
void box_close(Box *box);
DEFINE_AUTO(Box, box_close)
