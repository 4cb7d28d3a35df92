/* What a solution is expected to do beyond its folder's verdict, as submissions.yaml says it. */
#pragma once

#include "base/json.h"
#include "package/icpc/writer.h"

/* Its entry, which is empty if no rule adds to its folder. */
json_t *export_expectations(Export *export, const Assessment *solution);
