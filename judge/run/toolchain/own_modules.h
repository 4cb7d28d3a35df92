/* Following the imports of a Python program on the command line. */
#pragma once

#include "run/toolchain/source.h"

/* Among a program's files, the modules that count only if nothing installed has their name. */
#define LAST_MODULES "gauntlet-modules"

/* `folder` is a real path. */
bool source_add_own_modules(Source *source, const OwnSetup *own, const char *folder, Error *err);
