/* From a submission's outcomes to its points. */
#pragma once

#include "grade/results/case_tree.h"
#include "workspace/cases/cases.h"
#include "workspace/config/problem.h"

/* A problem without groups has one, of all its cases, that is worth this much. A driver's tests
 * share it. */
enum { FULL_SCORE = 100 };

typedef struct {
    Groups groups;         /* Borrowed. */
    Strings cases;         /* Their names. */
    uint64_t *members;     /* For each case, a bit for each of its groups. */
    uint64_t *required_by; /* And for each group that scores only if it passes. */
    Graders graders;       /* Borrowed. If they give scores, the groups are their folders. */
    CaseTree tree;
    size_t *group_nodes; /* For each group its folder in the tree, or NULL. */
    Arena arena;
} Scheme;

/* Takes the names. */
Scheme scheme_of(Groups groups, Graders graders, Strings case_names);
/* Unless the cases are only `some` of the problem's, a group without any is an error. */
bool scheme_open(Scheme *scheme, const Problem *problem, const CaseSet *cases, bool some,
                 Error *err);
/* Its points times the mean of its cases' scores or, if it is all or nothing, the least. They are 0
 * unless what it requires has passed. */
double scheme_group_points(const Scheme *scheme, size_t group, const Outcome *outcomes);
double scheme_score(const Scheme *scheme, const Outcome *outcomes);
double scheme_most(const Scheme *scheme);
/* The part of that which a bundle cannot give. */
double scheme_withheld(const Scheme *scheme);
/* The one verdict that its graders make of all the cases. */
Verdict scheme_overall_verdict(const Scheme *scheme, const Outcome *outcomes);

void scheme_free(Scheme *scheme);
DEFINE_AUTO(Scheme, scheme_free)

/* A secret case that none of the problem's groups has. */
bool case_is_unscored(const Problem *problem, const char *name);
/* A warning about such cases, or NULL. */
char *describe_unscored(const Problem *problem, const CaseSet *cases);
