/* The parts that damaged inputs and outputs are made of. */
#pragma once

#include "base/text.h"

/* No format takes these: a word that is no number, name or comment, and bytes that are no text. */
#define RUBBISH_WORD "@?rubbish"
#define RUBBISH_BYTES "\x01\xFF\xFE@?\x7F \x02\x80~\n\x1B\xC3(\x03\n"

/* They borrow from their text. */
typedef ARRAY(Str) Tokens;

Tokens tokens_of(Str text);
static inline void tokens_free(Tokens *tokens)
{
    free(tokens->items);
}
DEFINE_AUTO(Tokens, tokens_free)

/* Digits, perhaps with a minus sign and a fraction. */
bool token_is_number(Str token);
/* Whether it has tokens, and only such. */
bool text_is_numbers(Str text);
bool texts_have_same_tokens(Str a, Str b);

/* Which of a text's numbers is meant. No number has two places. */
typedef enum { PLACE_FIRST, PLACE_LAST, PLACE_MIDDLE, PLACE_SECOND, PLACE_COUNT } Place;
extern const char *const PLACE_NAMES[PLACE_COUNT];

/* These give a part of the text, which is empty if there is no such part. Blank lines do not count.
 */
Str number_in(Str text, Place place);
Str line_at(Str text, size_t index);
Str last_line(Str text);
Str last_token(Str text);

/* These set `out`, and return false if the part is empty. It must lie in the text. */
bool replace_part(Str text, Str part, Str replacement, Buf *out);
/* With the white space in front of it. */
bool remove_part(Str text, Str part, Buf *out);
/* Behind the text's last line feed, or one that is added. */
void add_line(Str text, Str line, Buf *out);
