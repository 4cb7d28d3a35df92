/* A mended program under the sanitizers, with its unset variables filled by a pattern. */
#pragma once

#include "search/debug/hearing.h"

bool check_sanitized(Hearing *hearing, Error *err);
