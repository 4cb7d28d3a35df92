/* The switchboard of C and C++: each edit is a branch, and all are compiled at once. */
#pragma once

#include "search/switchboard/wiring.h"

extern const Wiring COMPILED_WIRING;
