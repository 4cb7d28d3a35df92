/* Taking out, repeating or reordering the positions that a size counts, in all that depends on
 * them. */
#pragma once

#include "description/generate/fill_plan.h"
#include "description/instance.h"

/* A size's value in one row, seen as so many positions: the elements of its arrays, the vertices of
 * its tree, the columns of its grid. */
typedef struct {
    int variable, row;
    int count;
} Dimension;

typedef ARRAY(Dimension) Dimensions;

/* Adds those that have a position, outer ones first. A length that a rule ties to another size is
 * not one. */
void dimensions_find(const FillPlan *plan, const Instance *instance, Dimensions *dimensions);
/* Keeps the positions that are listed, from 0, in that order. What referred to one that goes now
 * refers to a neighbour. The result may need mending. */
void dimension_select(const FillPlan *plan, Instance *instance, Dimension dimension,
                      const Numbers *kept);
/* The same without a stretch of them. */
void dimension_cut(const FillPlan *plan, Instance *instance, Dimension dimension, Span cut);
