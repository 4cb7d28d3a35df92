/* A copy of one of the problems that come with gauntlet. They are an ordinary workspace: the
 * checkout, or share/gauntlet of an install. */
#pragma once

#include "workspace/adding/draft.h"

bool draft_fill_bundled(Draft *draft, const char *name, Error *err);
