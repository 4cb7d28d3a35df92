/* Linking with gold, which takes a third of the usual linker's time for a static C++ program. */
#pragma once

#include "run/toolchain/compiler.h"
#include "run/toolchain/source.h"

/* Whether it is installed, and this is the judge's own link of an ordinary C++ program. */
bool gold_suits(const Toolchain *toolchain, const Source *source);
/* As compiler_run. Gold never rejects a program: if it objects, the job goes to the usual linker,
 * now and in later runs. */
bool gold_run(Box *box, CompilerJob *job, const Limits *limits, Buf *complaint, bool *lasting,
              Error *err);
