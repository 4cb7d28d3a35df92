/* A scoring problem's groups. gauntlet has one level of groups, whose points add up. */
#pragma once

#include "package/icpc/package.h"

bool import_groups(Package *package, const Strings *cases, Error *err);
