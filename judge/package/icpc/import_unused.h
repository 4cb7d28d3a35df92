/* Names the settings and files of a package that no step of the import reads. */
#pragma once

#include "package/icpc/package.h"

bool import_name_unused(Package *package, Error *err);
