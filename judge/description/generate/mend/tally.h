/* Evaluating expressions while single values change. A sum, a least or a greatest value is kept up
 * to date, so that asking again does not go through its rows. */
#pragma once

#include "description/evaluate.h"

typedef struct {
    Evaluator evaluator;               /* Has the current rows. */
    ARRAY(const Expression *) tallied; /* The aggregates that were asked for, inner ones first. */
    Wide **trees;                      /* For each of those, by its id. */
} Tallies;

/* Forgets everything but the instance. */
void tallies_clear(Tallies *tallies);
/* As `evaluate`. */
Wide tallied_value(Tallies *tallies, const Expression *expression);
/* What a row of the aggregate adds to it. False if it adds nothing. Makes that row current. */
bool tallied_term(Tallies *tallies, const Expression *aggregate, int row, Wide *term);
/* Call this after changing the variable in its current row. Terms such as a[i - 1] see it from up
 * to `reach` rows away. What depends on it in another way is stale until tallies_clear. */
void tallies_update(Tallies *tallies, int variable, int reach);

static inline Span tallied_rows(const Tallies *tallies, const Expression *aggregate)
{
    return instance_children(tallies->evaluator.instance, aggregate->over,
                             tallies->evaluator.rows[aggregate->scope]);
}
