/* The links and flags that follow from the items around an item. */
#pragma once

#include "run/syntax/support/clang/model.h"

/* Links names to their declarations, and lists each declaration outside functions with its word. */
void flags_link(Parser *parser);
/* IS_TARGET, IS_COMPILE_TIME and IS_IN_TEMPLATE. */
void flags_spread(Parser *parser);
