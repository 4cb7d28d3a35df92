/* Failures that the output alone explains. */
#pragma once

#include "search/debug/study.h"

/* Adds a cause if the first failing run has the right text but for its form or its exit status. */
void output_causes_find(Study *study);
