/* Reading an ICPC problem package, in the legacy, 2023-07 or 2025-09 format. */
#pragma once

#include "package/icpc/package.h"
#include "package/imported.h"
#include "run/toolchain/host.h"

bool icpc_read(Contents *contents, Host *host, Error *err);
/* The part of that which finds its cases and their points, as if it had those inputs too. */
bool icpc_read_scoring(Package *package, Host *host, const Strings *more_inputs, Error *err);
