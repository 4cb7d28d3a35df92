/* Which edit to try first, and which to prefer of those that work. */
#pragma once

#include "search/debug/study.h"
#include "search/edits/edit.h"

/* The lower, the likelier. */
double edit_priority(const Study *study, const SyntaxTree *tree, const Edit *edit);
/* Whether one of the causes calls for an edit like it. */
bool edit_is_remedy(const Study *study, const Edit *edit);
/* Whether it changes the definition of a macro such as `rep` or `all`, and not of a constant. */
bool edit_is_in_template(const Edit *edit);
