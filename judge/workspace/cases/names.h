/* What a case's name says. */
#pragma once

#include "workspace/config/judging.h"

#include <stdbool.h>

/* Its name starts with the word "sample" or "samples": sample-1, but not sampled-1. */
bool case_is_sample(const char *name);
/* Samples first. */
int case_name_order(const char *a, const char *b);
/* Whether students may see it. */
bool case_is_public(const Groups *groups, const char *name);
