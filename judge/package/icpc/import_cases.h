/* The cases, which keep their folders: data/secret/big/1.in becomes the case secret/big/1. */
#pragma once

#include "base/error.h"
#include "package/icpc/package.h"

/* Gives the package their names and settings. */
bool import_cases(Package *package, Error *err);
/* The first of the keys in the settings of data/NAME, or of the nearest folder above; or NULL. */
bool case_setting(Package *package, const char *name, const char *keys, const Node **value,
                  Error *err);
/* All that the output validator gets for that case, and where they are given. */
bool case_output_flags(Package *package, const char *name, Strings *flags, Text *place, Error *err);
