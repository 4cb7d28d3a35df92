/* Each solution, in the folder whose rules it meets. */
#pragma once

#include "package/icpc/writer.h"

/* A package has one time limit for all languages, with a margin on either side. */
typedef struct {
    int64_t slowest; /* Of the runs that may not time out. */
    int64_t limit;
    bool is_narrow; /* A solution that must time out lacks the usual margin. */
} TimeMargins;

bool export_solutions(Export *export, TimeMargins *margins, Error *err);
