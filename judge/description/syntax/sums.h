/* The sum sign of statements, with its limits, becomes sum(). */
#pragma once

#include "description/syntax/rule_lines.h"

/* The first \sum or `sum of`, or the end. */
const InputToken *sum_find(Phrase tokens);
/* Rewrites that one. Refuses limits that leave out a position, and a term with no clear end. */
bool sum_rewrite(Description *description, const RuleLines *rules, Phrase *rule,
                 const InputToken *sum, Error *err);
