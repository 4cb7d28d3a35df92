/* The gradebook. */
#pragma once

#include "grade/grading/students.h"

#include <stdio.h>

/* How each starts, after its byte order mark. */
#define GRADEBOOK_START "name,id,"

void grading_write_csv(FILE *out, const ClassResults *results);
