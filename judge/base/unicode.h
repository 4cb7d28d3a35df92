/* Other people's bytes as text. */
#pragma once

#include "base/text.h"

/* The length of the valid UTF-8 character at the start of text, or 0. */
size_t utf8_decode(Str text, uint32_t *code);
bool utf8_is_valid(Str bytes);
/* Control characters, and the marks that reorder or break a line. */
bool unicode_is_control(uint32_t code);
/* Sets the text to the bytes, which are in that character set, as UTF-8. */
void utf8_convert(Buf *text, Str bytes, const char *charset);
/* Sets the text to a file's bytes without their byte order mark, in UTF-8 if that names another
 * encoding. */
void utf8_from_file(Buf *text, Str bytes);
/* Appends bytes with U+FFFD for each one that is not part of valid UTF-8. */
void utf8_repair(Buf *out, Str bytes);
/* Appends bytes with all that a terminal would act on spelled out, as in \x1b. Line feeds and tabs
 * pass only if `multiline`. */
void utf8_escape(Buf *out, Str bytes, bool multiline);
/* Terminal columns that escaped text takes. */
int utf8_width(Str text);

/* Its runs of letters and digits, each in the one form that all its spellings and cases share. */
Strings unicode_words(const char *text);
