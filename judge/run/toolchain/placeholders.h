/* From a language's patterns to an argument vector and an environment. */
#pragma once

#include "run/sandbox/box.h"
#include "run/toolchain/toolchain.h"

/* What a command's placeholders stand for. */
typedef struct {
    const char *folder, *main, *class_name;
    const Strings *sources, *libraries, *fork_server;
    int64_t memory, heap;
} Placeholders;

Strings toolchain_command(const Toolchain *toolchain, const Strings *pattern,
                          const Placeholders *values);
BoxPolicy toolchain_policy(const Toolchain *toolchain, const Placeholders *values);
void toolchain_add_settings(BoxPolicy *policy, const Toolchain *toolchain, const Strings *settings,
                            const Placeholders *values);
