/* What a student is told. Nothing in it comes from a secret case: not its name, its texts, or what
 * the program printed on it. */
#pragma once

#include "grade/grading/students.h"

#include <math.h>

/* With what a terminal would act on spelled out. */
char *note_for(const ClassResults *results, const StudentResults *student);
/* To two decimals, as marks are given. */
static inline double rounded_mark(double mark)
{
    return round(mark * 100) / 100;
}
