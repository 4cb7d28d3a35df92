/* One student's results as Gradescope's results.json. */
#pragma once

#include "grade/grading/students.h"

#include <stdio.h>

void gradescope_write(FILE *out, const ClassResults *results);
