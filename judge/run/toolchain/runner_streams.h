/* One run in a new process: giving it its input and files, and taking what it wrote. */
#pragma once

#include "run/toolchain/runner_box.h"

/* `problem` and `extras` are NULL for a run that has only its two streams. */
typedef struct {
    const Strings *arguments;
    const Blob *input;
    const Problem *problem;
    const CaseExtras *extras;
} RunRequest;

bool runner_run_and_tidy(Runner *runner, RunRequest run, Error *err);
/* `arguments` may be NULL. It is never in place, and the scratch folder stays as it was left. */
bool runner_run_untidy(Runner *runner, const Strings *arguments, const Blob *input, Error *err);
/* Allocated on first use. NULL unless the program is built for coverage. */
CoverageArea *runner_coverage(Runner *runner);
