/* Words for a command that the user is to type. */
#pragma once

/* One word for a POSIX shell. */
char *shell_quote(const char *word);
/* The same, in a form that is no option. */
char *shell_quote_path(const char *path);
