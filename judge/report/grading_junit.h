/* A grading as JUnit XML. */
#pragma once

#include "grade/grading/students.h"

#include <stdio.h>

void grading_write_junit(FILE *out, const ClassResults *results);
