/* One note for each student. */
#pragma once

#include "base/error.h"
#include "grade/grading/students.h"

bool grading_write_feedback(const ClassResults *results, const char *folder, Error *err);
