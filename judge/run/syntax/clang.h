/* Asks libclang about a C or C++ source, through the program in support/clang. */
#pragma once

#include "run/toolchain/host.h"
#include "run/toolchain/source.h"

/* The library that GAUNTLET_LIBCLANG names, or else the latest one that is installed. The error
 * says what to install. */
bool libclang_find(Text *path, Error *err);
/* As `source_list`. A listing is kept in the cache. */
bool clang_list(Host *host, const Source *source, bool is_cpp, Buf *listing, Error *err);
