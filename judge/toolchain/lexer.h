/* C and C++ as tokens. Comments, and directives other than #define, give none. */
#pragma once

#include "base/text.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_LITERAL, TOKEN_SYMBOL } TokenKind;

typedef struct {
    TokenKind kind;
    Str text;
    bool in_macro;
    size_t partner; /* Of a bracket: the index of the one that matches it, or 0. */
} Token;

/* Starts and ends with a TOKEN_END, so that every real token has two neighbours. */
typedef ARRAY(Token) Tokens;

/* The text must be followed by a NUL. */
void lex(Str text, Tokens *tokens);
/* Whether the token is one of the words, which are separated by spaces. */
bool token_is(const Token *token, const char *words);
