/* Advice for outputs that differ only because decimals are compared as text. */
#pragma once

#include "base/blob.h"
#include "workspace/config/problem.h"

/* Whether they differ, but only in the last digits of decimals, and nothing allows for that. */
bool outputs_need_tolerance(const Problem *problem, const Blob *a, const Blob *b);
void say_tolerance_hint(void);
