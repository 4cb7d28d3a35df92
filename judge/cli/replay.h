/* Shell commands that show a finding again. */
#pragma once

#include "cli/invocation.h"

/* The command `before INPUT after`. A small input is spelled out and piped in. A large one is named
 * as `file`, which has it already, or else is left in the cache. NULL if that fails. */
char *replay_with_input(Invocation *call, const char *before, const Blob *input, const char *after,
                        const char *file);
/* From the words after `gauntlet`, of which "-" is the input. */
char *replay_from_words(Invocation *call, const Strings *words, const Blob *input);
