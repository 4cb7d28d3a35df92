/* Whether a printed number is near enough to the answer's, exactly and at any length. */
#pragma once

#include "base/text.h"

/* False unless both texts are decimal numbers. Meeting either tolerance is enough, and each stands
 * for the decimal that was written for it: 0.1 is a tenth. */
bool tolerance_is_met(Str answer, Str output, double absolute, double relative);
