/* The further builds of a program that the problem's checks of calls and of leaks need. */
#pragma once

#include "run/toolchain/compiler.h"
#include "run/toolchain/source.h"

/* Has the second build of a program that `checks_leaks`. */
#define LEAKS_FOLDER "gauntlet-leaks"

/* In the box where `job` has just succeeded. */
bool build_for_checks(Host *host, const Source *source, Box *box, const CompilerJob *job,
                      Error *err);
