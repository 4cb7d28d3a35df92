/* Writing a problem as an ICPC package. It is verified first: only a sound one is exported, and
 * what its solutions really get decides their folders and the time limit. */
#pragma once

#include "package/icpc/writer.h"

/* The path names a zip or a new folder. */
bool icpc_export(Export *export, const char *path, Error *err);
