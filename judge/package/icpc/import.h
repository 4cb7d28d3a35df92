/* Reading an ICPC problem package, in the legacy, 2023-07 or 2025-09 format. */
#pragma once

#include "package/contents.h"
#include "package/imported.h"
#include "toolchain/host.h"

bool icpc_read(Contents *contents, Host *host, Error *err);
