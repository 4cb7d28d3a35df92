/* A grading of one problem as one page. */
#pragma once

#include "grade/grading/students.h"

#include <stdio.h>

void grading_write_html(FILE *out, const ClassResults *results);
