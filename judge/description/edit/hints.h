/* What the guided search tells the editor. */
#pragma once

#include "description/edit/remainders.h"
#include "description/model.h"

/* Values that a program is known to care about. */
typedef struct {
    Numbers from, to; /* It compared the one with the other. */
    Numbers constants;
    Congruences
        congruences; /* The remainders that it takes and tests for, in the order of its source. */
    Strings words;
} Hints;
