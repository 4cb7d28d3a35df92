/* Whether what a statement writes as 1 <= i <= n, or as a_1 ... a_n, is all of an array. */
#pragma once

#include "description/syntax/rule_lines.h"
#include "description/syntax/subscripts.h"

/* Whether `first` and `last` are the numbers that the layout gives the ends of the index's array.
 */
bool span_is_whole(Description *description, const RuleLines *rules, const Index *index,
                   Phrase first, Phrase last);
/* Refuses a rule's range if it may leave out a position. */
bool span_check_range(Description *description, const RuleLines *rules, const Indices *indices,
                      Phrase range, Error *err);
