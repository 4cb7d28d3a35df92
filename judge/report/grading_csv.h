/* The gradebook. */
#pragma once

#include "grading/grading.h"

#include <stdio.h>

void grading_write_csv(FILE *out, const Grading *grading);
