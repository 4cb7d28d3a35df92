/* A grading, or a shard of one, as JSON. */
#pragma once

#include "grade/grading/students.h"

#include <stdio.h>

void grading_write_json(FILE *out, const ClassResults *results);
