/* The parts of a package that judging has no use for. Each is kept for `export`, or named. */
#pragma once

#include "package/icpc/package.h"

/* Refuses a part that verdicts depend on. */
bool import_unused(Package *package, Error *err);
