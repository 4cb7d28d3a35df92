/* The layers of isolation that work on this host, found once and shared by every box. */
#pragma once

#include "base/files.h"

#include <sched.h>

typedef struct {
    int landlock; /* Its version, or 0. */
    bool seccomp;
    int namespaces; /* Flags for clone, or 0. */
    char namespace_refusal[256];

    Strings system; /* What every program may read. */
    Strings hidden; /* What none may read, even if it lies inside one of those. */
    char *folder;   /* Where scratch folders go. */
    Fd launcher;
    uint64_t key, fork_key;
    Buf filters[2]; /* For programs that may not fork, and for those that may. */
    cpu_set_t processors;
} Sandbox;

bool sandbox_isolates_files(const Sandbox *sandbox);
/* The names of the active layers. */
Strings sandbox_layers(const Sandbox *sandbox);
/* Whether every program can read the path anyway. */
bool sandbox_shows(const Sandbox *sandbox, const char *path);
void sandbox_close(Sandbox *sandbox);
DEFINE_AUTO(Sandbox, sandbox_close)
