/* Formulas that a browser's copy has spread over many lines. What comes out is marked text
 * (notation.h). */
#pragma once

#include "base/text.h"

typedef ARRAY(Str) CopiedLines;

/* A space that does not break. Unlike a plain one, it never ends an exponent or a subscript. */
enum { FIXED_SPACE = '\f' };

/* Appends the text with ordinary letters and spaces, and with the exponents, subscripts and
 * fractions that KaTeX put on lines of their own as TeX. Says whether there were any. */
bool plain_fold_scripts(Str text, Buf *out);

/* Whether formulas come with each sign on a line of its own, as MathML does. */
bool plain_has_stacks(const CopiedLines *lines);
/* How many lines from the first are such a stack that the line after it repeats, or 0. */
size_t plain_repeated_stack(const Str *lines, size_t count);
/* Appends the lines with each stack as one formula, and without the repeat before or after it. */
void plain_join_stacks(const Str *lines, size_t count, Buf *out);

/* How many relations, such as < or ≤, the text has. */
int plain_count_relations(Str text);
/* The length of the start of the text that prints the same signs as `flat`, or 0. */
size_t plain_repeat_length(Str text, Str flat);
