/* Just enough reading of source text to tell code from prose, and to find where it starts. */
#pragma once

#include "base/text.h"

/* The text with its comments and literals blanked, for C and the languages that look so. */
char *scan_code_only(Str text);
/* The public top-level class and the full name of the class with `main`; either may stay NULL. */
void scan_classes(Str text, Text *public_class, Text *main_class);
/* The name in an #include line, or NULL. */
char *source_included_name(Str line);
