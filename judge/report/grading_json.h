/* A grading, or a shard of one, as JSON. */
#pragma once

#include "grading/grading.h"

#include <stdio.h>

void grading_write_json(FILE *out, const Grading *grading);
