/* The patterns of submissions.yaml. */
#pragma once

#include "base/text.h"

enum { MOST_CHOICES = 10000 };

/* A pattern also stands for what is below it, and may offer {one,another}. `tries` bounds the work.
 */
bool glob_matches(const char *pattern, const char *name, int *tries);
