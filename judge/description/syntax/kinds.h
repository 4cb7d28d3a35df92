/* What kind of value a name is, by all that the rules say of it. */
#pragma once

#include "description/syntax/declarations.h"
#include "description/syntax/rule_lines.h"

/* Reads the declarations among the rules, and adds those that follow from others: a name with a
 * bound such as 0.5 is a decimal. */
bool kinds_find(Description *description, const TokenLines *layout, const RuleLines *rules,
                Declarations *declarations, Error *err);
