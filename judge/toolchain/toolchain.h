/* A language's tools as they are installed here. */
#pragma once

#include "base/hash.h"
#include "config/language.h"
#include "config/problem.h"
#include "sandbox/box.h"

typedef struct {
    const Language *wanted;
    const Language *language; /* That one, or the stand-in whose tools are here. */
    char *missing;            /* Why it cannot be used, or NULL. */
    Strings tools, paths;     /* Each tool's name, and where it really is. */
    char *root;               /* Where the first tool is installed. */
    Strings readable;
    Digest identity; /* Changes with the tools. */
    bool proven;     /* It has built and run its canary in this process. */
} Toolchain;

void toolchain_find(Toolchain *toolchain, const Language *language, const Sandbox *sandbox);
void toolchain_free(Toolchain *toolchain);

/* What a command's placeholders stand for. */
typedef struct {
    const char *folder, *main, *class_name;
    const Strings *sources, *libraries, *fork_server;
    int64_t memory;
} Placeholders;

/* command.c */
Strings toolchain_command(const Toolchain *toolchain, const Strings *pattern,
                          const Placeholders *values);
BoxPolicy toolchain_policy(const Toolchain *toolchain, const Placeholders *values);
/* Adds the paths that match. A wildcard in a folder's name takes only its latest version. */
void add_matches(Strings *list, const char *prefix, const char *pattern);
