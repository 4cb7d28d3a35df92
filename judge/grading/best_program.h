/* One result for each student, who may have handed in several programs. */
#pragma once

#include "results/score.h"
#include "submission/submission.h"

/* A student's submissions are neighbours. One that is nobody's stands alone. */
bool same_student(const Submission *a, const Submission *b);
/* Gives the one that counts of the student whose submissions start at *index, and moves past them.
 */
const Submission *next_best(const Submissions *list, const Scheme *scheme, size_t *index);
/* Drops the programs that do not count, of the students who get only one row. */
void keep_best(Submissions *list, const Scheme *scheme);
