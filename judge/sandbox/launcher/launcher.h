/* The launcher: a tiny static program that lives inside a box, starts one program at a time and
 * watches it. A process's peak memory survives exec, so only a small parent gives true figures.
 * It already sits behind every layer of the sandbox, which a run then inherits for free. */
#pragma once

#include "sandbox/protocol.h"

#include <sys/types.h>

typedef struct {
    LauncherSetup setup;
    int children;     /* A signalfd for SIGCHLD. */
    int log;          /* The reading end of every program's standard error. */
    int signal_scope; /* The ruleset for GUARD_SCOPE. */
} Launcher;

/* spawn.c. A negative descriptor stays closed. Returns the pid, which also leads a process group,
 * or -1 with errno. */
pid_t spawn_program(const Launcher *launcher, const RunLimits *limits, char **arguments,
                    const int *fds, size_t fd_count);

/* Every program shares the log's file description, and the last one may have changed it. */
void spawn_reset_log(void);

/* template.c */
typedef struct {
    pid_t pid; /* Leads the group that its forks are in. */
    int channel, failures;
    RunLimits limits;
} Template;

/* Returns the pid of a fresh fork, or -1 if the program must be spawned instead. */
pid_t template_fork(Template *template, const Launcher *launcher, const RunLimits *limits,
                    char **arguments, const int *fds);
/* Ends the template and all its forks. */
void template_close(Template *template);

typedef struct {
    pid_t pid, group;
    int output;
    int64_t started;
} Run;

/* watch.c. Waits for the program, enforces the limits and leaves none of its processes behind.
 * Returns false if the box hung up meanwhile. */
bool watch_program(const Launcher *launcher, Run run, const RunLimits *limits, RunFacts *facts);

/* usage.c */
typedef struct {
    int64_t cpu, memory, tasks;
    int64_t queued; /* Time that its threads spent waiting for a processor. */
    bool runnable;  /* Some thread is running, or would be if the host let it. */
} Usage;

/* Of the process and, unless that is 0, the rest of the group but its leader. The last two fields
 * are filled only if `scheduling`. */
Usage usage_sample(pid_t pid, pid_t group, bool scheduling);
int64_t usage_own_queued(void);
/* Whether the current folder takes more bytes than the limit. */
bool usage_scratch_exceeds(int64_t limit);
