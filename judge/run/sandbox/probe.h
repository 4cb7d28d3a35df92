/* Finding out which layers of isolation work on this host. */
#pragma once

#include "run/sandbox/sandbox.h"

/* With `enabled` false every layer stays off, and only the limits apply. */
bool sandbox_open(Sandbox *sandbox, bool enabled, const char *folder, const Strings *hidden,
                  Error *err);
