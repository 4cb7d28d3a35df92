/* Which of a suite's tests are quick, and which slow. */
#pragma once

#include "harness/harness.h"

#define SLOW_LIST "tests/slow"

typedef ARRAY(struct CMUnitTest) Tests;

/* Keeps one half, "quick" or "slow". `list` is the text of SLOW_LIST, which explains its form. */
bool tests_choose(Tests *tests, const char *suite, Str list, const char *half, Error *err);
