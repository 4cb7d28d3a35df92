/* Running a built program on one input after another: in place where it may be, with some of those
 * runs checked by ordinary ones. */
#pragma once

#include "run/toolchain/runner_streams.h"

/* `arguments` may be NULL. */
bool runner_run(Runner *runner, const Strings *arguments, const Blob *input, Error *err);

/* With the case's arguments behind those, and its files and the problem's. */
bool runner_run_case(Runner *runner, const Problem *problem, const Strings *arguments,
                     const Case *item, Error *err);
