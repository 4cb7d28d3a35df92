/* What new cases would do to a package's points. It is read with and without them. */
#pragma once

#include "package/contest.h"
#include "run/problem/roles.h"

typedef struct {
    const Roles *roles;
    Contest *contest;         /* Of just the package. */
    const char *path;         /* The package's, for messages. */
    const Strings *leftovers; /* Inputs among its files that are not cases. */
    const char *folder;       /* Below data, such as "secret/small". */
    const Strings *names;     /* Of the new cases; at least one. */
} Addition;

/* Fails unless the cases leave the maximum as it is, and cost points when they are failed. */
bool added_points_check(const Addition *addition, Error *err);
