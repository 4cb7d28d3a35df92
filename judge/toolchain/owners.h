/* Whose code lies at each address of a compiled program that has a driver. */
#pragma once

#include "toolchain/host.h"
#include "toolchain/source.h"

#define OWNERS_FILE "gauntlet-owners"

/* Adds that file to the folder, whose program has line tables. */
bool owners_write(Host *host, const Source *source, const char *folder, Error *err);
