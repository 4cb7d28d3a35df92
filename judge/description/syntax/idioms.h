/* Rules that statements write in their own way, such as a_1 < ... < a_n and a_i != a_j. */
#pragma once

#include "description/syntax/rule_lines.h"

/* Adds the plain rules that the rule stands for. The layout must be known. */
bool idioms_rewrite(Description *description, const RuleLines *rules, RuleLine rule,
                    TokenLines *plain, Error *err);
