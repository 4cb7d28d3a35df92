/* How far the accepted and the slow solutions are from the time limit. */
#pragma once

#include "verify/verification.h"

/* The package format's margins: the limit over accepted solutions, and slow ones over the limit. */
#define ACCEPTED_MARGIN 2
#define SLOW_MARGIN 1.5

bool margin_measure(Roles *roles, Verification *result, Error *err);
