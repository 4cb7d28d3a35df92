/* C and C++ as tokens. Comments, and directives other than #define, give none. */
#pragma once

#include "base/text.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_LITERAL, TOKEN_SYMBOL } TokenKind;

typedef struct {
    TokenKind kind;
    Str text;
    int macro; /* The number, from 1, of the #define that it is in; else 0. */
} Token;

/* Starts and ends with a TOKEN_END, so that every real token has two neighbours. */
typedef ARRAY(Token) Tokens;

/* The text must be followed by a NUL. */
void lex(Str text, Tokens *tokens);
/* Whether the token is one of the words, which are separated by spaces. */
bool token_is(const Token *token, const char *words);

#define TYPE_WORDS                                                                               \
    "int char short long unsigned signed bool _Bool float double void size_t auto const static " \
    "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t"
