/* A grading as JUnit XML. */
#pragma once

#include "grading/grading.h"

#include <stdio.h>

void grading_write_junit(FILE *out, const Grading *grading);
