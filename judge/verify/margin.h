/* How far the accepted and the slow solutions are from the time limit. */
#pragma once

#include "verify/verification.h"

bool margin_measure(Roles *roles, Verification *result, Error *err);
