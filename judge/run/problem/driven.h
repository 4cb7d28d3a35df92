/* The reference under a teacher's driver: the answer that it gives, and the ending that is usual.
 */
#pragma once

#include "run/problem/roles.h"
#include "workspace/cases/case.h"

#define LEFT_EARLY "it ends the program before the driver has finished"

/* One run that must end by itself. If a driver prints a report, the output is that alone, and it
 * must have tests and no failure. */
bool driven_run_reference(const Problem *problem, RoleProgram *reference, const Case *item,
                          Error *err);
/* Fails if that program's own output could pass for its driver's report. */
bool driven_require_report(const Problem *problem, const Program *program, Error *err);
/* One run that is given time for its watcher. The output is what the driver printed, and the cost
 * is that of the run before, which was an ordinary one. */
bool driven_run_again(const Problem *problem, Runner *runner, const Case *item, Error *err);
/* Where all of the answer is the driver's own text, the last run's output becomes that alone. */
bool driven_drop_strays(Roles *roles, Runner *runner, const Case *item, Error *err);
/* Whether the author's code has just ended that run, where the reference's would not have. */
bool driven_left_early(Roles *roles, const Runner *runner, const Case *item, bool *left_early,
                       Error *err);
