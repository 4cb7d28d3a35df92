/* Where among the stored cases a new one may go, and so which settings it is judged under. */
#pragma once

#include "grade/results/subtasks.h"

typedef struct {
    char *prefix; /* Of its name: nothing, a folder such as "secret/large/", or a start such as
                     "big-". */
    CaseSettings settings;
    size_t largest; /* Of the stored inputs that are there. */
} Home;

typedef ARRAY(Home) Homes;

/* The top of the folder, unless the stored cases all have other settings, or rules or the
 * validators tell the scored groups apart. Then there is one home for each of those settings, where
 * a new case can only take points away. The widest comes first, because a case there cannot break a
 * promise that a narrower group makes. There may be none. `cases` may be NULL. */
void homes_find(Homes *homes, const Problem *problem, const CaseSet *cases, Origin origin);
/* A name such as a new case of that origin gets there. */
char *new_case_name_in(Str prefix, Origin origin);
void homes_free(Homes *homes);
DEFINE_AUTO(Homes, homes_free)

/* Where a new case of one group goes. */
typedef struct {
    const char *name;
    size_t group; /* Its number in the problem's scheme. */
    double points;
    const char *obstacle; /* Why it can get no new case; or NULL, and only then is the rest set. */
    Home home;            /* Its settings have the validators' arguments and the groups' rules. */
    uint64_t counted_by;  /* A bit for each group that would count the case, this one included. */
    const FillPlan *described; /* The description with those groups' rules; NULL if none has any. */
    bool shares_points;        /* Passing the case would earn some, as with `scoring: each`. */
    bool is_widest;            /* Neither rules nor arguments limit it. */
    const char *twin;          /* The name of its Subtask's, or NULL. */
} GroupHome;

typedef struct {
    GroupHome *items;
    size_t count, capacity;
    Arena arena; /* It has all the texts and descriptions. */
} GroupHomes;

/* One for each group that has points, in their order; none if the problem has no groups. `cases`
 * may be NULL. */
void group_homes_find(GroupHomes *homes, const Problem *problem, const CaseSet *cases,
                      Origin origin);
void group_homes_free(GroupHomes *homes);
DEFINE_AUTO(GroupHomes, group_homes_free)
