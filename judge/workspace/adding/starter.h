/* The small example problem, docs/starter, which is built into the binary. */
#pragma once

#include "workspace/adding/draft.h"

bool draft_fill_starter(Draft *draft, Error *err);
