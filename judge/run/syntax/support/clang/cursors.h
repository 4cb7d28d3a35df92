/* libclang's cursors, in terms of the author's tokens. */
#pragma once

#include "run/syntax/support/clang/model.h"

typedef struct {
    CXCursor cursor;
    Span span;
} Piece;
typedef ARRAY(Piece) Pieces;

void pieces_free(Pieces *pieces);
DEFINE_AUTO(Pieces, pieces_free)

/* The one that starts there, or NULL if that is not in the author's files. */
Token *token_at(const Parser *parser, CXLocation location);
/* What the author wrote there or just after, or NULL. */
const Lexeme *lexeme_near(const Parser *parser, CXLocation location);
Piece piece_of(const Parser *parser, CXCursor cursor);
/* Its children in the author's files, in the order of the text. */
Pieces pieces_below(const Parser *parser, CXCursor cursor);
/* Also those that have no tokens. */
Pieces pieces_below_all(const Parser *parser, CXCursor cursor);
bool piece_is_expression(const Piece *piece);
bool cursor_is_class(CXCursor cursor);
/* The name in the declaration that it refers to, or in that one's definition; or NULL. */
Token *token_referred_to(const Parser *parser, CXCursor cursor);
/* Notes the use of a foreign macro in its tokens. */
void note_foreign_use(Span use);
