/* Starting a program under its limits. */
#pragma once

#include "run/sandbox/protocol.h"

#include <sys/types.h>

typedef struct {
    LauncherSetup setup;
    int children;     /* A signalfd for SIGCHLD. */
    int log;          /* The reading end of every program's standard error. */
    int listener;     /* Hears of attempts to start a process; or -1. */
    int signal_scope; /* The ruleset for GUARD_SCOPE. */
} Launcher;

/* A negative descriptor stays closed. Returns the pid, which also leads a process group,
 * or -1 with errno. */
pid_t spawn_program(const Launcher *launcher, const RunLimits *limits, char **arguments,
                    const int *fds, size_t fd_count, bool is_template);

/* Every program shares the log's file description, and the last one may have changed it. */
void spawn_reset_log(void);
