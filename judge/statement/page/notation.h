/* Writing and reading the notation of blocks. */
#pragma once

#include "base/text.h"

/* In marked text, these stand on both sides of what the markup called a formula or a literal. */
enum { MARK_FORMULA = '\1', MARK_LITERAL = '\2' };

/* The length of the formula that the text starts with, signs included, or 0. It gives what is
 * between the signs, which are runs of dollars, \( \) or \[ \]. */
size_t formula_length(Str text, Str *tex);

/* Appends marked text as one line of a block. It finds the formulas and quotations in it. */
void notation_add_prose(Buf *out, Str marked);
/* The same for a line that may be a format's or a sample's. notation_add_original undoes it. */
void notation_add_line(Buf *out, Str marked);
/* Appends text in which nothing is a formula. Marks are left out. */
void notation_add_verbatim(Buf *out, Str marked);
/* Appends a block's text without its escapes. */
void notation_add_original(Buf *out, Str text);

/* Whether a line of the text reads like a sentence, outside its formulas. */
bool has_sentence(Str text);

/* An empty text counts as having just ended a line. */
static inline char last_letter(Str text)
{
    return text.length ? text.data[text.length - 1] : '\n';
}
