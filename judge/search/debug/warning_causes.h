/* The compiler's warnings that can change what a program does. */
#pragma once

#include "search/debug/cause.h"

#define WARNING_FLAGS "-Wall", "-Wextra", "-Wno-error"

/* Of C++ it only checks the syntax, which leaves out those that need the optimiser. */
Errand warning_causes_errand(Study *study);
/* From all that a compiler has said. */
void warning_causes_read(const Source *source, Str log, Buf *reply);
