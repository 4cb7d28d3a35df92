/* One result for each student, who may have handed in several programs. */
#pragma once

#include "grade/results/assessment.h"

/* Gives the one that counts of the student whose submissions start at *index, and moves past them.
 */
const Assessment *next_best(const Assessments *list, const Scheme *scheme, size_t *index);
/* Drops the programs that do not count, of the students who get only one row. */
void keep_best(Assessments *list, const Scheme *scheme);
