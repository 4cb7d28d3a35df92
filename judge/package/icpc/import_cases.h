/* The cases, which keep their folders: data/secret/big/1.in becomes the case secret/big/1. */
#pragma once

#include "package/icpc/package.h"

/* `cases` gets their names. */
bool import_cases(Package *package, Strings *cases, Error *err);
