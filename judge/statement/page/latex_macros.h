/* LaTeX source without its comments, and with the commands that it defines put in. */
#pragma once

#include "base/text.h"

/* A command that goes past the bounds on depth, size or number stays as it is written. */
void latex_expand(Str source, Buf *out);

/* `rest` starts with a backslash. Takes the command off it, and returns the name. */
Str latex_take_command(Str *rest);
/* Takes a group in braces, or else one command or character. An open group runs to the end. */
Str latex_take_argument(Str *rest);
/* Takes an argument in square brackets, if one is next. */
Str latex_take_option(Str *rest);
/* Takes all up to and with `end`, or else all, and returns what was in front of it. */
Str latex_take_until(Str *rest, const char *end);
/* Takes what follows \verb, and returns its text. */
Str latex_take_verb(Str *rest);
/* Takes the inside and the end of an environment. */
Str latex_take_environment(Str *rest, Str name);
bool latex_is_verbatim(Str environment);
