/* The reports that `grade` and `merge` both offer. */
#pragma once

#include "cli/invocation.h"
#include "grade/grading/grading.h"

/* Before the work, so that a mistyped path does not cost a whole run. */
bool reports_check(const Invocation *call, const Strings *problems, Error *err);
bool reports_check_file(const Invocation *call, const char *path, Error *err);
/* Also sets the exit status. */
bool reports_write(Invocation *call, const Gradings *gradings, Error *err);
bool run_merge(Invocation *call, Error *err);
