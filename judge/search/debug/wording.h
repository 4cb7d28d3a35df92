/* A debugging's findings in words. */
#pragma once

#include "base/text.h"
#include "search/debug/changes.h"
#include "search/debug/debug.h"

/* The causes, each with its line, and then the lines to suspect. Unless it is `for_judges`, nothing
 * comes from an input or an answer. */
void debugging_describe_causes(const Debugging *result, bool for_judges, Buf *out);
/* The fix or the guess, if there is one: a diff, with what it has passed. */
void debugging_describe_fix(const Debugging *result, Buf *out);
/* Why there is neither, if that is so. It is for the judges: a compiler may quote a driver. */
void debugging_describe_no_fix(const Debugging *result, Buf *out);
/* A side of a change as it is shown. It keeps its indent only where that has a meaning. */
Str change_as_shown(const Source *source, Str text);
