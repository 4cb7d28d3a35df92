/* A file's tokens as they were written, from libclang's lexer. */
#pragma once

#include "run/syntax/support/clang/model.h"

/* Fills the file's text and lexemes, from its handle in the unit. */
void lexemes_read(CXUnit unit, OwnFile *file);
/* Marks those that this unit's conditions leave out. */
void lexemes_mark_skipped(CXUnit unit, OwnFile *file);
/* The first of the next line. */
Lexeme *lexeme_next_line(Lexeme *lexeme);
/* Whether it starts one. */
bool lexeme_is_directive(const Lexeme *lexeme);
bool lexeme_is(const Lexeme *lexeme, const char *text);
