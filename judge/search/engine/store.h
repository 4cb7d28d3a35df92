/* The one way in which what a search found joins the stored cases. */
#pragma once

#include "search/engine/jury.h"

typedef struct {
    const Certificate *certificate; /* One that has a home. */
    const char *note;
    char *name; /* Gets the name of the stored case that has the input. */
    bool added; /* It was not there before. */
} Addition;

/* An input is stored once; but by `harden` once in each home, since each group has its own. */
bool store_cases(Roles *roles, Origin origin, Addition *additions, size_t count, Error *err);
