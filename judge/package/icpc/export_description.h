/* A description as a package's input validator: the judge's own parser and checker, as C sources.
 */
#pragma once

#include "base/error.h"
#include "package/icpc/writer.h"

bool export_description(Export *export, const char *folder, Error *err);
/* With it, that validator also checks the group's `where`. */
char *export_where_argument(const Problem *problem, const Group *group);
