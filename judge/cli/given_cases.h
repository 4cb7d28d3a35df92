/* What --cases names: a folder, an archive or a JSON file. */
#pragma once

#include "cli/options.h"
#include "run/toolchain/host.h"

typedef struct {
    const Options *options;
    const Strings *programs; /* The command's operands. */
    const Host *host;        /* Open. */
    Arena *arena;
    bool problem_is_named;
    const char *command;
} GivenCases;

/* Unless they are a case folder already, it unpacks the cases where no
 * program can see them, and gives the problem the limits and file names that come with them. */
bool given_cases_open(Problem *problem, const GivenCases *call, Error *err);
