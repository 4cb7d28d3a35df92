/* The one way in which what a search found joins the stored cases. */
#pragma once

#include "search/engine/jury.h"

typedef struct {
    const Certificate *certificate; /* One that has a home. */
    const char *note;
    char *name; /* Gets the name of the stored case that has the input. */
    bool added; /* It was not there before. */
} Addition;

bool store_cases(Roles *roles, Origin origin, Addition *additions, size_t count, Error *err);
