/* The order in which the mender visits an aggregate's rows. */
#pragma once

#include "description/generate/mend/mender.h"

typedef struct {
    Span rows;
    const int *by_rank; /* Or NULL. */
    bool is_backwards;
    int start;
} Tour;

/* For the aggregate in the current row, whose terms are to rise or to fall. Passes count from 0. */
Tour tour_plan(Mender *mender, const Expression *aggregate, bool rises, int pass);
/* Whether there is such a step, and effort left for it. */
bool tour_goes_on(const Mender *mender, const Tour *tour, int step);
/* Makes the row at that step current, and gives its term. False if it has none. */
bool tour_visit(Mender *mender, const Expression *aggregate, const Tour *tour, int step,
                Wide *term);

static inline bool is_condition(const Expression *expression)
{
    return expression->op >= OP_LESS || expression->op == OP_AMONG;
}
