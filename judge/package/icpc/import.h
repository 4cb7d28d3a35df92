/* Reading an ICPC problem package, in the legacy, 2023-07 or 2025-09 format. */
#pragma once

#include "package/imported.h"
#include "toolchain/host.h"

/* `name` is the problem's in the workspace. A zip is unpacked into the host's temporary folder. */
bool icpc_read(Imported *imported, const char *path, const char *name, const Host *host,
               Error *err);
