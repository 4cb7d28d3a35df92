/* The lines for the preprocessor that slow a switchboard's compile down. */
#pragma once

#include "run/toolchain/source.h"

/* Those that optimise, or that must stand directly before a loop. */
void blank_pragmas(Buf *text);
/* Whether it includes the precompiled header too late for that to be used, but after nothing that
 * seems to bear on it. */
bool source_may_hoist_header(const Source *source);
