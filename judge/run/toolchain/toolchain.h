/* A language's tools as they are installed here. */
#pragma once

#include "base/hash.h"
#include "run/sandbox/sandbox.h"
#include "workspace/config/language.h"

typedef struct {
    const Language *wanted;
    const Language *language; /* That one, or the stand-in whose tools are here. */
    char *missing;            /* Why it cannot be used, or NULL. */
    Strings tools, paths;     /* Each tool's name, and where it really is. */
    char *root;               /* Where the first tool is installed. */
    Strings readable;
    /* Where the user's own interpreter looks for modules, if the programs are the user's own. */
    Strings module_folders;
    Digest identity; /* Changes with the tools. */
    bool proven;     /* It has built and run its canary in this process. */
} Toolchain;

void toolchain_find(Toolchain *toolchain, const Language *language, const Sandbox *sandbox);
/* Asks the interpreter on the PATH, so its virtual environment and PYTHONPATH count. */
void toolchain_find_modules(Toolchain *toolchain);
/* A tool that comes with the compiler, from beside it or from the PATH; or NULL. */
char *toolchain_find_helper(const Toolchain *toolchain, const char *tool);
bool toolchain_is_gnu_cpp(const Toolchain *toolchain);
void toolchain_free(Toolchain *toolchain);

/* Adds the paths that match. A wildcard in a folder's name takes only its latest version. */
void add_matches(Strings *list, const char *prefix, const char *pattern);
