/* The seccomp layer. */
#pragma once

#include "sandbox/sandbox.h"

bool filter_supported(void);
bool filter_build(const Sandbox *sandbox, bool forks, Buf *code, Error *err);
bool filter_install(Str code, Error *err);
