/* A debugging's findings in words. */
#pragma once

#include "base/text.h"
#include "search/debug/debug.h"

/* The causes, each with its line, and then the lines to suspect. Unless it is `for_judges`, nothing
 * comes from an input or an answer. */
void debugging_describe_causes(const Debugging *result, bool for_judges, Buf *out);
/* As a diff, with what it was checked against. */
void debugging_describe_fix(const Debugging *result, Buf *out);
