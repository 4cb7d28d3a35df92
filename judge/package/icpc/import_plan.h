/* BAPCtools' generators.yaml. What it describes and the package does not store is added to the
 * package's files or, if a generator makes it, to the problem's plan. */
#pragma once

#include "base/error.h"
#include "package/icpc/package.h"
#include "run/toolchain/host.h"

#define PLAN_FILE "generators/generators.yaml"

bool import_plan(Package *package, const Host *host, Error *err);
