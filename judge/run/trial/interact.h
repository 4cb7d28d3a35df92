/* A program and an interactive checker, each in its own box and under its own limits. */
#pragma once

#include "run/problem/checker.h"

/* Leaves the program's facts in its runner, with the interactor's log as its output.
 * `checker_ended_first`: while the program still ran. */
bool interact(Roles *roles, Runner *runner, const Case *item, Ruling *ruling,
              bool *checker_ended_first, Error *err);

/* For an interactor from the command line, the reference is a solution like any other. This has the
 * two talk, and makes the interactor's log the answer. */
bool interact_solve(Roles *roles, Case *item, Error *err);

/* Runs them again for at most that long, and adds what they said. Passing it on takes time, so no
 * verdict comes from such a run. The runner's facts and output stay as they were. */
bool interact_transcribe(Roles *roles, Runner *runner, const Case *item, int64_t time, Buf *message,
                         Error *err);
/* Runs the two for at most that long, and gives the program's side of the dialogue. */
bool interact_overhear(Roles *roles, const Program *program, const Case *item, int64_t time,
                       Blob *said, bool *is_whole, Error *err);
