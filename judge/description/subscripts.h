/* Names as statements print them in rules: a_i, a_1, a_{i+1}, and nm for n * m. */
#pragma once

#include "description/rule_lines.h"

/* The variable that a name such as a, a_i or a_{i+1} is about; or NONE. */
int subscripted_variable(const Description *description, const char *name);
/* Rewrites the rule with plain names and a[POSITION], which counts from 1. Refuses one whose range
 * leaves some positions out. */
bool subscripts_resolve(Description *description, RuleLine *rule, Error *err);
/* Whether they are the numbers that the layout gives the variable's first and last element. `slack`
 * says how many may be left out at each end. */
bool subscripts_span_all(Description *description, int variable, int scope, Phrase first,
                         Phrase last, const int slack[2]);
/* The last of a name's subscripts. */
Phrase subscripts_last(Description *description, const InputToken *name);
