/* Finding a failure, and the inputs on both sides of it that edits are tried on. */
#pragma once

#include "search/debug/debugging.h"

/* It is among the witnesses afterwards, or is the stress's if it is only undefined behaviour. */
bool gather_failure(Debugging *result, const DebugOptions *options, Error *err);
/* Shrinks that failure, adds fresh inputs, and puts the witnesses in the order for edits. */
bool gather_witnesses(Study *study, Error *err);
