/* Whose code lies at each address of a compiled program that has a driver. */
#pragma once

#include "run/toolchain/host.h"
#include "run/toolchain/source.h"

#define OWNERS_FILE "gauntlet-owners"

/* Adds that file to the folder, whose program has line tables. */
bool owners_write(Host *host, const Source *source, const char *folder, Error *err);
