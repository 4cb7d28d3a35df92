/* A script's text as words, numbers, strings and signs. */
#pragma once

#include "run/toolchain/support/checktestdata/value.h"

typedef enum { TOKEN_END, TOKEN_KEYWORD, TOKEN_NAME, TOKEN_CONSTANT, TOKEN_SIGN } TokenKind;

typedef struct {
    const char *rest;
    int line;
    /* The current token. */
    TokenKind kind;
    Str spelling;
    Value constant;
} Tokens;

/* At the first token. The text is borrowed. */
Tokens tokens_open(const char *text);
void tokens_advance(Tokens *tokens);
/* Advances if the current token is this keyword or sign. */
bool tokens_take(Tokens *tokens, const char *spelling);
void tokens_require(Tokens *tokens, const char *spelling);
_Noreturn void tokens_lack(const Tokens *tokens, const char *wanted);
