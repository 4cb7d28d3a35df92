/* The inverse of problem_read. */
#pragma once

#include "config/problem.h"

/* Adds the problem's keys as YAML. Those that have their default are left out, but for the limits.
 */
void problem_write(const Problem *problem, Buf *out);
