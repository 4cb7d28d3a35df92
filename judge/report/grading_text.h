/* A grading, for the terminal. */
#pragma once

#include "grade/grading/grading.h"

void grading_print_text(const Grading *grading);
