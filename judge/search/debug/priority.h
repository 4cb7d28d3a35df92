/* Which edit to try first, and which to prefer of those that work. */
#pragma once

#include "search/debug/study.h"
#include "search/edits/edit.h"

/* The lower, the sooner. One that `is_alone` costs a build. */
double edit_priority(const Study *study, const SyntaxTree *tree, const Edit *edit, bool is_alone);
