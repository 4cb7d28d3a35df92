/* Calling a checker: as a kit server, or by one of the conventions. */
#pragma once

#include "run/problem/roles.h"
#include "run/problem/ruling.h"

/* Among the files that a checker leaves: the input of the next pass. */
#define NEXT_PASS_FILE "nextpass.in"

bool roles_check(Roles *roles, const Case *item, const Blob *output, Ruling *ruling, Error *err);
/* Only runs it, which leaves the facts in its runner. An interactor hears the output. */
bool checker_run(RoleProgram *checker, Role role, const Case *item, const Blob *output, Error *err);
/* On these two descriptors. Wait for its runner, then ask for its ruling. */
bool roles_start_interactor(Roles *roles, const Case *item, const int fds[2], int64_t extra_wall,
                            RoleProgram **interactor, Error *err);
/* `log` gets what a testlib interactor wrote for a checker. */
bool interactor_ruling(Roles *roles, const Case *item, RoleProgram *interactor, Ruling *ruling,
                       Blob *log, Error *err);

/* A regular expression for the source of a testlib program that may give part marks. */
#define TESTLIB_PART_MARKS "quitp|_pc *\\(|[(, ]_points|partially correct|\"points [%0-9]"
