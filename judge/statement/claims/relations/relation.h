/* Comparisons that are written as formulas. */
#pragma once

#include "statement/grammar/match.h"

/*   <relation>         a chain such as 1 <= a, b <= n, or a membership
 *   <stated_relation>  one that is a rule where it stands, and no definition
 *   <remark_relation>  an inequality in brackets behind its name, which only the story bounds
 *   <position_chain>   a range of positions, such as 1 <= i < j <= n or i != j
 *   <index_letter>     a letter that may run over positions
 *   <quantity>         an expression, which may have sums
 *   <written_sum>      one that starts with a sum, taken over all tests
 *   <constant>         one with no name, which may stand beside a sign of order
 * These take no words:
 *   <not_a_name>         an English word follows
 *   <among_rules>        it is in the Constraints, or behind an assurance
 *   <ends_value>         no noun follows that would make the number before it a count of digits
 *   <mentioned_numbers>  the numbers that the words here bring in
 *   <every_string>       all strings that are repeated */
extern const Terminal RELATION_TERMINALS[];
