/* Noticing that a program opens files of its own where it is given the standard streams. */
#pragma once

#include "run/toolchain/runner.h"

/* Such as "reads the file a.in; give --input-file a.in", or NULL. It goes by the program's text
 * and, if it `has_run`, by its last run. A problem of config.yaml has its own rules, and gets NULL.
 */
char *named_files_advice(const Problem *problem, const Runner *runner, bool has_run);
