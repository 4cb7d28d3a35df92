/* Finding the calls of forbidden functions in what the compiler made of a program. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "run/toolchain/host.h"
#include "run/toolchain/source.h"

/* All of a program's files in one object, compiled so that each call in the source stays one. */
#define CALLS_OBJECT "gauntlet-calls.o"

/* Names the calls in the complaint. The folder has that object. */
bool forbidden_find(Host *host, const Source *source, const char *folder, Buf *complaint,
                    Error *err);
