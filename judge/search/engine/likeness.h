/* What all of a generator's inputs share, and a description that is inferred from them leaves out.
 */
#pragma once

#include "description/infer/examples.h"

/* Whether the text is no shorter than every example, and each line that they all have starts and
 * ends with what that line of theirs always does. There must be an example. */
bool is_like_examples(const Examples *examples, Str text);
