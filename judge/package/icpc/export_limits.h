/* The `limits` of problem.yaml. Those that were imported hold while the solutions meet them. */
#pragma once

#include "package/icpc/writer.h"

/* A package has one time limit for all languages, with a margin on either side. */
typedef struct {
    int64_t slowest; /* Of the runs that may not time out. */
    int64_t limit;
    bool is_narrow; /* A solution that must time out lacks the usual margin. */
} TimeMargins;

/* How many times the limit a solution must take that is filed as too slow. */
double export_timeout_margin(const Export *export);
json_t *export_limits(Export *export, const TimeMargins *margins);
