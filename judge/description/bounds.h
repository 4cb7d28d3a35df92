/* What follows from a description's rules: each variable's bounds, and whether the rules can hold.
 */
#pragma once

#include "base/error.h"
#include "description/model.h"

/* Sets each variable's `low` and `high`. Call it again after adding comparisons. */
void bounds_find(Description *description);
/* Adds the implied rules and sets the ranges. Fails if a bound is missing or the rules cannot hold.
 */
bool bounds_settle(Description *description, Error *err);
/* Whether a rule says a < b (OP_LESS), a <= b, a == b or a != b of just these two variables. */
bool bounds_relate(const Description *description, Operator op, int a, int b);
/* Adds a rule that follows from another, whose text and place it gets. It guides the generator, and
 * is never checked. */
void bounds_imply(Description *description, const Expression *a, Operator op, const Expression *b,
                  const char *text, Place place);
/* That the length of its array or string, and whatever equals that, leaves the same remainder as
 * `like`. */
void bounds_imply_remainder(Description *description, const Property *property, Wide modulus,
                            const Expression *like);
/* For the table in properties.c. */
void bounds_imply_graph(Description *description, Property *graph);
void bounds_imply_distinct(Description *description, Property *property);
