/* Words as a shell writes them. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* One word for a POSIX shell. */
char *shell_quote(const char *word);
/* The same, in a form that is no option. */
char *shell_quote_path(const char *path);
/* Takes one line apart by its spaces and quotes, and expands nothing. */
bool shell_split(Str text, Strings *words, Error *err);
