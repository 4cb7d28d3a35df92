/* A class's submissions, from a zip or a folder. */
#pragma once

#include "grade/submission/submission.h"
#include "run/problem/roles.h"

/* Takes any operand of `grade`. Every student gets a submission, if only one that says why there is
 * nothing to grade. */
bool class_find(Submissions *list, const Roles *roles, const char *path, Error *err);

/* The same for a path whose files are all by one student. */
bool class_find_one_student(Submissions *list, const Roles *roles, const char *path, Error *err);
/* Fails if a student from `first_new` on is also among those before. They may be two people, or one
 * who handed in again, and nothing says which work counts. */
bool class_check_repeats(const Submissions *list, size_t first_new, Error *err);
