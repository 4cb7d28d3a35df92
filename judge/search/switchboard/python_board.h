/* Python's switchboard needs no branches: a setting carries the changed text itself, and
 * support/gauntlet_board.py compiles it. */
#pragma once

#include "search/switchboard/wiring.h"

extern const Wiring PYTHON_WIRING;
