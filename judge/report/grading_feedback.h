/* One note for each student. */
#pragma once

#include "grading/grading.h"

bool grading_write_feedback(const Grading *grading, const char *folder, Error *err);
