/* The cases, which keep their folders: data/secret/big/1.in becomes the case secret/big/1. */
#pragma once

#include "base/error.h"
#include "package/icpc/package.h"

/* Gives the package their names and settings. */
bool import_cases(Package *package, Error *err);
