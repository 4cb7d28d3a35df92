/* Just enough reading of source text to tell code from prose, and to find where it starts. */
#pragma once

#include "base/text.h"

/* The length of the comment or literal that starts here, or 0. `comment` starts a line's comment;
 * with "//" there are also those of C. */
size_t scan_prose(const char *text, const char *comment, bool *is_comment);
/* The text with its comments and literals blanked. */
char *scan_code_only(Str text, const char *comment);
/* Where the text has it as a whole word, or NULL. */
const char *scan_find_word(Str text, const char *word);

static inline bool scan_has_word(Str text, const char *word)
{
    return scan_find_word(text, word) != NULL;
}

/* In what scan_code_only gives: blanks all that stands between #if and #endif. */
void scan_blank_conditionals(char *code);
/* In C or C++: blanks each #line, so that every line has the number that an editor shows. */
void scan_blank_line_directives(Buf *text);
/* Adds the functions that C or C++ defines for other files to call, without their classes. */
void scan_defined_functions(Str text, Strings *names);
/* The public top-level class and the full name of the class with `main`; either may stay NULL. */
void scan_classes(Str text, Text *public_class, Text *main_class);
/* Whether there is a main method outside any class, as Java allows from version 25 on. */
bool scan_has_bare_main(Str text);

/* C or C++, with the mark in front of each `main` that is declared outside all braces. */
char *scan_mark_main(Str text, const char *mark);

/* The name in an #include line, or NULL. */
char *source_included_name(Str line);
