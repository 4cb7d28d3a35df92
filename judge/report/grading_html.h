/* A grading as one page. */
#pragma once

#include "grading/grading.h"

#include <stdio.h>

void grading_write_html(FILE *out, const Grading *grading);
