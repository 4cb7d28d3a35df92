/* Which edits are worth trying on a footing, and in what order. */
#pragma once

#include "search/debug/footing.h"

typedef ARRAY(int) EditQueue;

/* With `builds_alone`, it also has the likeliest of those that need a build of their own. */
EditQueue queue_of(const Footing *footing, bool builds_alone);
