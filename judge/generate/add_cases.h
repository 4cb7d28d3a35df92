/* Adding what a search found to the stored cases. */
#pragma once

#include "cases/case.h"
#include "cases/manifest.h"
#include "problem/roles.h"

typedef struct {
    const Case *item;
    const char *note;
    char *name; /* Gets the name of the stored case that has the input, or NULL if none has. */
    bool added; /* It was not there before. */
} Addition;

/* An input that is not valid under the settings of its new name is left out, with a warning. */
bool cases_add(Roles *roles, Origin origin, Addition *additions, size_t count, Error *err);
