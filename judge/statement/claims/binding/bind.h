/* From rules in a statement's notation to rules in the names of its description.
 *
 * Besides what a description takes, a rule may have these:
 *   whole(a)               a is no decimal number, which needs no rule
 *   total(a, b)            their sum, over as many repetitions as the rest of the rule allows
 *   total_length(s, t)     the same for the lengths of strings
 *   ?                      each subject of the lines `about SUBJECT` just before
 * Some lines are no rules, and limit where the others hold:
 *   for 2 <= i <= n        at these positions; also `for i != j`
 *   if t_i == 1            under this condition
 *   kind 2                 in the lines that start with this, or else in the second kind */
#pragma once

#include "statement/claims/binding/bind_name.h"

/* The readings of the rules, the likeliest first; none if a name is not the input's. The rules are
 * parted by `;`, and may use the layout's own names too. The passage is where they were said. */
Strings bind_rules(const Layout *layout, Passage passage, const char *rules, Arena *arena);
