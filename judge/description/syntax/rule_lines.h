/* From the lines after `where` to single rules, before the layout is known. */
#pragma once

#include "description/syntax/tokens.h"

typedef struct {
    Phrase tokens;
    Phrase range; /* The 1 <= i <= n of a bracket or a `for` after it. Without one, `at` is NULL. */
    bool is_added; /* By a subtask. */
} RuleLine;

typedef ARRAY(RuleLine) RuleLines;

/* Takes off a statement's bullets and punctuation, parts the rules that share a line, and writes
 * ranges such as `k in {1..5}` as comparisons. Lines from `first_added` on are a subtask's. */
bool rule_lines_read(Description *description, const TokenLines *layout, const TokenLines *lines,
                     size_t first_added, RuleLines *rules, Error *err);
/* The layout's token for the name, which may have a subscript such as _i; or NULL. */
const InputToken *layout_name(const TokenLines *layout, const char *name);
/* Whether the token is a name in len(s) or |s|. */
bool is_measured(Phrase rule, const InputToken *token);
