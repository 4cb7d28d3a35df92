/* Validators and submissions. They keep their paths, so that a message names the package's file. */
#pragma once

#include "config/language.h"
#include "package/icpc/package.h"

/* Marks a build script that does only what gauntlet would do by itself. */
#define PLAIN_BUILD_MARK "# Compiles the sources in this folder, and nothing more."

bool import_programs(Package *package, const Languages *languages, Error *err);
