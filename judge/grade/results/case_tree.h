/* The cases in `sample` and `secret` as a tree of folders, graded as problemtools grades a legacy
 * package. Each folder judges its children in order, stops at the first that is not accepted unless
 * it continues, and makes one verdict and one score of those that it has judged. */
#pragma once

#include "run/trial/outcome.h"
#include "workspace/config/graders.h"

typedef struct {
    char *name;
    bool is_case;
    size_t case_index;
    const Grader *grader; /* A case has that of its folder. */
    size_t end;           /* Its descendants follow it, up to here. */
} CaseNode;

/* The first is the root. */
typedef ARRAY(CaseNode) CaseTree;

typedef struct {
    Verdict verdict; /* None if it is not reached. */
    double score;
} NodeResult;

bool case_is_in_tree(const char *name);
/* The order in which a folder's children are judged. */
int case_tree_order(const char *a, const char *b);
/* It borrows the graders. */
CaseTree case_tree_of(const Graders *graders, const Strings *case_names);

#define FOR_EACH_CHILD(child, tree, parent)                                \
    for (size_t child = (parent) + 1; (child) < (tree)->items[parent].end; \
         (child) = (tree)->items[child].end)

/* One for each node, for the caller to free. A case that was skipped counts as a time-out, and has
 * no score. */
NodeResult *case_tree_grade(const CaseTree *tree, const Outcome *outcomes);
/* What the node scores if every case has its full mark, within the folders' ranges. */
double case_tree_most(const CaseTree *tree, size_t node);
/* A sentence about the first folder whose score is outside its range, or NULL. */
char *case_tree_range_flaw(const CaseTree *tree, const Outcome *outcomes);
/* False if it is outside the tree, or its folder breaks off at a failure that is known and that
 * comes earlier among the outcomes too. */
bool case_tree_may_reach(const CaseTree *tree, size_t case_index, const Outcome *outcomes);

void case_tree_free(CaseTree *tree);
DEFINE_AUTO(CaseTree, case_tree_free)
