/* BAPCtools' generators.yaml. What it describes and the package does not store is added to the
 * package's files or, if a generator makes it, to the problem's plan. */
#pragma once

#include "base/error.h"
#include "package/icpc/package.h"
#include "run/toolchain/host.h"

#define PLAN_FILE "generators/generators.yaml"

bool import_plan(Package *package, const Host *host, Error *err);

typedef ARRAY(PlanEntry) PlanLines;

/* The same for its self-tests. Those that a generator makes get a line, named by their path below
 * data/. One that cannot be had is left unchecked. */
bool import_planned_self_tests(Package *package, const Host *host, PlanLines *lines, Error *err);
