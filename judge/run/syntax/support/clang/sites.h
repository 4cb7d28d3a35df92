/* Finds where each item was written, from the steps of its tokens. */
#pragma once

#include "run/syntax/support/clang/model.h"

/* Gives all items their sites, and the flags that follow from those. It adds the expansions of the
 * author's macros, and their definitions. */
void sites_find(Parser *parser);
/* Once it is known what is unused. */
void sites_flag_repeats(Parser *parser);
