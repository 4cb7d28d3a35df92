/* What the package's submissions must get: by their folders, and by submissions.yaml. */
#pragma once

#include "package/icpc/package.h"

bool import_expectations(Package *package, Error *err);
