/* Where among the stored cases a new one may go, and so which settings it is judged under. */
#pragma once

#include "workspace/cases/cases.h"
#include "workspace/config/problem.h"

typedef struct {
    char *prefix; /* Of its name: nothing, a folder such as "secret/large/", or a start such as
                     "big-". */
    CaseSettings settings;
    size_t largest; /* Of the stored inputs that are there. */
} Home;

typedef ARRAY(Home) Homes;

/* The top of the folder, unless the stored cases all have other settings, or the validators tell
 * the scored groups apart. Then there is one home for each of those settings, where a new case can
 * only take points away. The widest comes first, because a case there cannot break a promise that a
 * narrower group makes. There may be none. `cases` may be NULL. */
void homes_find(Homes *homes, const Problem *problem, const CaseSet *cases, Origin origin);
/* A name such as a new case of that origin gets there. */
char *new_case_name_in(Str prefix, Origin origin);
void homes_free(Homes *homes);
DEFINE_AUTO(Homes, homes_free)
