/* POSIX extended regular expressions, matched at one place of a large text. The C library's own
 * need gigabytes for a count such as {1,10000}, and scripts bound their strings that way. */
#pragma once

#include "base/text.h"

typedef struct Pattern Pattern;

/* It lives in the arena. */
const Pattern *pattern_parse(Str text, Arena *arena);
/* Gives the longest match that starts with the text. */
bool pattern_match(const Pattern *pattern, Str text, size_t *length);
