/* Validators and submissions. They keep their paths, so that a message names the package's file. */
#pragma once

#include "package/icpc/package.h"
#include "run/toolchain/host.h"
#include "workspace/config/language.h"

/* Marks a build script that does only what gauntlet would do by itself. */
#define PLAIN_BUILD_MARK "# Compiles the sources in this folder, and nothing more."

bool import_programs(Package *package, Host *host, Error *err);
/* Why gauntlet cannot build the file or folder, or NULL. */
const char *program_obstacle(const Package *package, const char *program,
                             const Languages *languages);
/* The file or folder goes below KIND/NAME, with what it includes. */
ProgramSpec import_program(const Package *package, const Languages *languages, const char *kind,
                           const char *program);
