/* Each solution, in the folder whose rules it meets. */
#pragma once

#include "package/icpc/export_limits.h"

bool export_solutions(Export *export, TimeMargins *margins, Error *err);
