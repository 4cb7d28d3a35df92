/* Running the build of a program that finds its leaks. */
#pragma once

#include "base/text.h"
#include "run/toolchain/runner.h"
#include "workspace/cases/case.h"
#include "workspace/config/problem.h"

#define LEAK_START "it leaks "

enum { LEAK_PLACE_BYTES = 256 };

typedef struct {
    Program program; /* Only its folder is its own. */
    Runner runner;
} LeakBuild;

typedef struct {
    LeakBuild own, reference; /* The second is opened when it is first needed. */
    Program built_reference;
    bool has_leak;                /* The last run had one, and did not crash. */
    char place[LEAK_PLACE_BYTES]; /* Where that was allocated, or empty. */
} LeakCheck;

/* `leaks` stays empty unless the program is to blame for some, or crashes in that build. */
bool leak_check_run(LeakCheck *check, const Runner *ordinary, const Problem *problem,
                    const Case *item, Buf *leaks, Error *err);
/* Ends a sentence about the last leak with its place, if that is known. */
void leak_append_place(const LeakCheck *check, Buf *sentence);
void leak_check_close(LeakCheck *check);

/* As if it were handed in. The program has no folder if there is none, or it cannot be built so. */
bool program_build_reference(Program *program, Host *host, const Problem *problem, Error *err);
