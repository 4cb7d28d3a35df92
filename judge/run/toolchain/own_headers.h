/* Following the includes of a C or C++ program on the command line. */
#pragma once

#include "run/toolchain/source.h"

/* `paths` has the folders and files that the compiler is given. `folder` is a real path. */
void source_add_own_headers(Source *source, const OwnSetup *paths, const char *folder);
