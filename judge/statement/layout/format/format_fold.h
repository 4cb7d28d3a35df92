/* From lines with dots to runs. */
#pragma once

#include "statement/layout/format/format_node.h"

typedef struct {
    /* Which values that are written out, as in x_1 x_2 x_3, make a run as well. */
    enum { WRITTEN_AS_MENTIONED, WRITTEN_APART, WRITTEN_TOGETHER, WRITTEN_WAYS } written;
    /* All neighbours of one shape make one run, and its first value alone gives its count. That
     * reads rows which count through two indices, and forgives a misprint in a later value. */
    bool is_loose;
    const Nodes *mentioned; /* The values with indices in the statement's constraints. */
    Arena *arena;
} Folding;

/* False if some dots are left. */
bool format_fold(const Folding *folding, const Nodes *lines, Nodes *folded);
