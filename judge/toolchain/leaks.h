/* Running the build of a program that finds its leaks. */
#pragma once

#include "base/text.h"
#include "cases/case.h"
#include "config/problem.h"
#include "toolchain/runner.h"

/* Parts of the sentence about a leak. */
#define LEAK_START "it leaks "
#define LEAK_PLACE ", allocated at "

typedef struct {
    Program program; /* Only its folder is its own. */
    Runner runner;
} LeakBuild;

typedef struct {
    LeakBuild own, reference; /* The second is opened when it is first needed. */
    Program built_reference;
} LeakCheck;

/* `leaks` stays empty unless the program is to blame for some, or crashes in that build. */
bool leak_check_run(LeakCheck *check, const Runner *ordinary, const Problem *problem,
                    const Case *item, Buf *leaks, Error *err);
void leak_check_close(LeakCheck *check);

/* As if it were handed in. The program has no folder if there is none, or it cannot be built so. */
bool program_build_reference(Program *program, Host *host, const Problem *problem, Error *err);
