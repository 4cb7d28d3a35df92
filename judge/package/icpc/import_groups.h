/* A scoring problem's groups. gauntlet has one level of groups, whose points add up. */
#pragma once

#include "base/error.h"
#include "package/icpc/package.h"

bool import_groups(Package *package, Error *err);
