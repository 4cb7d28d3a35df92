/* The seccomp layer. */
#pragma once

#include "run/sandbox/sandbox.h"

/* A bit that is set in each of the sandbox's keys. */
#define KEY_MARK (UINT64_C(1) << 63)

bool filter_supported(void);
bool filter_build(const Sandbox *sandbox, bool forks, Buf *code, Error *err);
/* If the host allows, the descriptor `listener` then hears of each attempt to start a process. */
bool filter_install(Str code, int listener, Error *err);
