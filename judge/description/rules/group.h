/* What one use of a rule such as distinct(a) is about: the rows of an array, a string or a matrix
 * within one row of the scope that holds it. */
#pragma once

#include "description/evaluate.h"

typedef struct Group {
    const Property *property;
    const Instance *instance;
    Evaluator *evaluator; /* At the outer row. */
    int outer_row;
    Span span; /* Rows of the property's scope. */
} Group;

/* The value that a message points to. A check gets it set to the group's first row and all the
 * property's names, or to the outer row if the group is empty. */
typedef struct Blame {
    int scope, row;
    Mask variables;
} Blame;

/* A group's cells, row after row. */
typedef struct {
    int64_t *cells;
    int height, width; /* The width is NONE if the rows differ in length. */
} Matrix;

/* Moves the evaluator to the outer row. */
Group group_at(Evaluator *evaluator, const Property *property, int outer_row);
/* An operand's values, from the group's first row on. */
int64_t *group_values(const Group *group, int operand);
/* For a rule that takes OPERAND_MATRIX. */
Matrix group_matrix(const Group *group);

static inline int group_size(const Group *group)
{
    return group->span.end - group->span.first;
}
