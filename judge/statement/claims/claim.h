/* What some words of a statement may say about the values of a layout. */
#pragma once

#include "statement/layout/layout.h"

typedef struct {
    Passage source; /* With no sentence, the layout itself says it. */
    /* The likeliest first. Each is lines of rules in the description's names, which stand or fall
     * together. An empty one says nothing that a description does not say anyway. A line that
     * declares values starts with their names and ` in [` or ` in {`, or with `decimals(`. */
    Strings readings;
    const char *doubt; /* A whole sentence to list if it is kept; or NULL. */
    const char *kept;  /* The reading that the samples and the other rules allow; or NULL. */
} Claim;

typedef ARRAY(Claim) Claims;
