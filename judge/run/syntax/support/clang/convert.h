/* From cursors to items. Declarations, statements and expressions hold each other, so their files
 * share this header. Each function appends to `parent`, and returns NULL if it adds nothing. */
#pragma once

#include "run/syntax/support/clang/cursors.h"

/* declarations.c */
void add_declarations(Parser *parser, Item *parent, SyntaxPlace place, const Pieces *pieces);
/* Only the tokens before `limit` are its own, unless that is NULL. */
Item *add_variable(Parser *parser, Item *parent, SyntaxPlace place, Piece piece, Token *limit);
void fill_lambda(Parser *parser, Item *lambda, Piece piece, const Pieces *below);

/* statements.c */
Item *add_statement(Parser *parser, Item *parent, SyntaxPlace place, Piece piece);

/* expressions.c */
Item *add_expression(Parser *parser, Item *parent, SyntaxPlace place, Piece piece);
/* What is left of an expression without the conversions and temporaries around it. */
Piece piece_as_written(const Parser *parser, Piece piece);
/* Fills an item whose operator stands between the two. False if none does. */
bool fill_binary(Parser *parser, Item *item, Piece left, Piece right);
bool fill_unary(Parser *parser, Item *item, Piece operand);

/* calls.c */
/* A call, a construction, or an operator that is overloaded. False if it looks like none. */
bool fill_call(Parser *parser, Item *item, Piece piece, const Pieces *below);
/* C++20 may turn `a < b` into `(a <=> b) < 0`, and `a != b` into `!(b == a)`. */
bool fill_rewritten(Parser *parser, Item *item, Piece piece);
/* Those of the call's children that are within `brackets`. */
void add_arguments(Parser *parser, Item *parent, SyntaxPlace place, Piece call, Span brackets);

/* written_types.c */
/* The tokens of the type that starts a declaration, without the qualifiers around it. */
Span type_tokens(Span declaration);
/* `below` has the names and the expressions that are in it. */
Item *add_type(Parser *parser, Item *parent, SyntaxPlace place, Span span, CXType type,
               const Pieces *below);
/* The same for a whole type's name, as in a cast, which may have qualifiers and stars. */
Item *add_type_name(Parser *parser, Item *parent, SyntaxPlace place, Span span, CXType type,
                    const Pieces *below);
/* Takes off one level for each star. */
CXType type_before_stars(CXType type, Span declarator);
/* Past the `>` that closes this `<`, or `end`. */
Token *skip_angles(Token *opening, Token *end);
