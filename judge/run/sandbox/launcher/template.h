/* A program that waits before its constructors, and forks for each run. */
#pragma once

#include "run/sandbox/launcher/spawn.h"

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
