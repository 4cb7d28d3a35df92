/* A rule that an instance breaks, and where. */
#pragma once

#include "description/model.h"

typedef struct {
    int scope, row;   /* Where. */
    Mask variables;   /* Those involved. */
    const Rule *rule; /* Or NULL, and then: */
    const char *text, *cause;
    Place place;
} Violation;

typedef ARRAY(Violation) Violations;
