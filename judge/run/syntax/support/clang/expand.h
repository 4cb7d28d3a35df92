/* Expands the author's macros as a preprocessor does, and keeps each token's steps. */
#pragma once

#include "run/syntax/support/clang/model.h"

/* From the lexemes of a #define with a name. */
Macro *macro_read(Lexeme *start, const Lexeme *end);
/* Appends what lexemes without a directive become. */
void expand_code(Parser *parser, const Lexeme *first, const Lexeme *end, Tokens *out);
/* A lexeme as it stands. */
Token token_from(const Lexeme *lexeme);
/* How many steps they have in common, short of the last of either. */
int tokens_shared_depth(const Token *a, const Token *b);
