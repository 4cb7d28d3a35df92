/* Looking into phrases, and building plain ones from what people typed. */
#pragma once

#include "description/syntax/tokens.h"

#define COMPARISONS "< <= == != >= >"

typedef struct {
    Description *description;
    ARRAY(InputToken) tokens;
} Rewrite;

void rewrite_token(Rewrite *rewrite, InputToken token);
void rewrite_copy(Rewrite *rewrite, Phrase tokens);
/* The tokens of a text, which all get that place. */
void rewrite_add(Rewrite *rewrite, Place place, const char *format, ...) PRINTF(3);
/* Leaves the rewrite empty. */
Phrase rewrite_end(Rewrite *rewrite);
Phrase phrase_of(Description *description, Place place, Str text);

static inline ptrdiff_t phrase_length(Phrase tokens)
{
    return tokens.end - tokens.at;
}

/* Each part between the separators that are outside all brackets. A part may be empty. */
#define FOR_EACH_PART(part, tokens, separators)                                 \
    for (Phrase part = {(tokens).at, NULL};                                     \
         part.at <= (tokens).end &&                                             \
         (part.end = tokens_find((Phrase){part.at, (tokens).end}, separators)); \
         part.at = part.end + 1)

/* Whether the token is one of the signs or names, which are parted by spaces. */
bool token_is_among(const InputToken *token, const char *texts);
bool phrase_has_name(Phrase tokens);
/* Whether it is one token of that kind. */
bool phrase_is(Phrase tokens, InputTokenKind kind);
bool phrases_equal(Phrase a, Phrase b);
/* What the bracket at the start holds. Its end is that of `tokens` if the bracket stays open. */
Phrase phrase_inside(Phrase tokens);
/* A small whole number, with its sign. */
bool phrase_integer(Phrase tokens, int *value);
/* The a of a_i or a_{i+1}, and the rest without braces. Without a subscript the stem is all. */
Str name_stem(const char *name);
Str name_subscript(const char *name);
