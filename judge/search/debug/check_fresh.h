/* A mended program on inputs that had no part in finding it. */
#pragma once

#include "search/debug/hearing.h"

/* Small ones, of which many are near the original's failures. */
bool check_small(Hearing *hearing, Subject *mended, Error *err);
bool check_limits(Hearing *hearing, Subject *mended, Error *err);
