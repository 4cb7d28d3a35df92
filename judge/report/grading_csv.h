/* The gradebook. */
#pragma once

#include "grading/students.h"

#include <stdio.h>

void grading_write_csv(FILE *out, const ClassResults *results);
