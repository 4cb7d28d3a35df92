/* Each solution, in the folder whose rules it meets. */
#pragma once

#include "package/icpc/writer.h"

/* `slowest` gets the longest run of an accepted one. */
bool export_solutions(Export *export, int64_t *slowest, Error *err);
