/* The files that `import` has kept go back: attachments, a case's hint, and the like. */
#pragma once

#include "base/error.h"
#include "base/json.h"
#include "package/icpc/writer.h"

/* Before the cases are written. */
bool export_list_kept(Export *export, Error *err);
/* Those of one case go beside it, at `start` and their extensions, or into its settings. */
bool export_kept_of_case(Export *export, const char *case_name, const char *start, json_t *settings,
                         Error *err);
/* All others, once the rest of the package is there. */
bool export_kept(Export *export, Error *err);
