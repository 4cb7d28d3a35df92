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
} LeakCheck;

/* `leaks` stays empty unless that build ends by itself and has some. */
bool leak_check_run(LeakCheck *check, const Runner *ordinary, const Problem *problem,
                    const Case *item, Buf *leaks, Error *err);
void leak_check_close(LeakCheck *check);
