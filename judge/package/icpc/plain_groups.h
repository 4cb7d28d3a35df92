/* Most contests use the legacy graders only to add up subtasks. Groups say that more plainly, and
 * every format has them. */
#pragma once

#include "grade/results/case_tree.h"
#include "package/imported.h"

/* Gives the problem groups if they come to the tree's score for every submission, and else none.
 * Each accepted case must earn its `accept_score`. */
void plain_groups_find(Imported *imported, const CaseTree *tree, const Strings *cases);
