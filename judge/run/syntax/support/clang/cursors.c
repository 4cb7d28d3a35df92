#include "run/syntax/support/clang/cursors.h"

#include "run/syntax/support/clang/preprocess.h"

void pieces_free(Pieces *pieces)
{
    free(pieces->items);
}

/* The first token that starts there or later. */
static Token *token_from_location(const Parser *parser, CXLocation location, OwnFile **file,
                                  bool *is_exact)
{
    CXFile handle;
    unsigned offset;

    clang.getFileLocation(location, &handle, NULL, NULL, &offset);
    *file = own_file_of(parser, handle);
    if (!*file || !(*file)->tokens.count)
        return NULL;
    Token *low = (*file)->tokens.items + 1, *high = low + (*file)->tokens.count - 2;
    while (low < high) {
        Token *middle = low + (high - low) / 2;
        if (middle->bytes.first < (int)offset)
            low = middle + 1;
        else
            high = middle;
    }
    *is_exact = low->depth && low->bytes.first == (int)offset;
    return low;
}

Token *token_at(const Parser *parser, CXLocation location)
{
    OwnFile *file;
    bool is_exact;
    Token *token = token_from_location(parser, location, &file, &is_exact);

    return token && is_exact ? token : NULL;
}

const Lexeme *lexeme_near(const Parser *parser, CXLocation location)
{
    OwnFile *file;
    bool is_exact;
    const Token *token = token_from_location(parser, location, &file, &is_exact);

    if (!token)
        return NULL;
    return token->depth ? token->steps[0]->first : &file->lexemes.items[file->lexemes.count];
}

Piece piece_of(const Parser *parser, CXCursor cursor)
{
    CXRange range = clang.getCursorExtent(cursor);
    OwnFile *file, *end_file;
    bool is_exact;
    Token *first = token_from_location(parser, clang.getRangeStart(range), &file, &is_exact);

    if (!first || !is_exact)
        return (Piece){.cursor = cursor};
    Token *end = token_from_location(parser, clang.getRangeEnd(range), &end_file, &is_exact);
    if (!end || file != end_file)
        return (Piece){.cursor = cursor};
    /* What ends in a foreign macro within another's argument is said to end at that one's name. */
    if (is_exact && end->foreign_end)
        end = end->foreign_end;
    return (Piece){cursor, {first, end}};
}

typedef struct {
    const Parser *parser;
    bool takes_all;
    Pieces pieces;
} Gathering;

static int gather(CXCursor cursor, CXCursor parent, void *context)
{
    Gathering *gathering = context;
    Pieces *pieces = &gathering->pieces;
    Piece piece = piece_of(gathering->parser, cursor);

    (void)parent;
    if (span_is_empty(piece.span) && !gathering->takes_all)
        return VISIT_NEXT;
    PUSH(pieces, piece);
    Piece *at = &pieces->items[pieces->count - 1];
    for (; at > pieces->items && at[-1].span.first > piece.span.first; at--)
        *at = at[-1];
    *at = piece;
    return VISIT_NEXT;
}

Pieces pieces_below(const Parser *parser, CXCursor cursor)
{
    Gathering gathering = {.parser = parser};

    clang.visitChildren(cursor, gather, &gathering);
    return gathering.pieces;
}

Pieces pieces_below_all(const Parser *parser, CXCursor cursor)
{
    Gathering gathering = {parser, .takes_all = true};

    clang.visitChildren(cursor, gather, &gathering);
    return gathering.pieces;
}

bool piece_is_expression(const Piece *piece)
{
    return clang.isExpression(piece->cursor.kind);
}

bool cursor_is_class(CXCursor cursor)
{
    return (cursor.kind >= CURSOR_STRUCT && cursor.kind <= CURSOR_ENUM) ||
           cursor.kind == CURSOR_CLASS_TEMPLATE || cursor.kind == CURSOR_PARTIAL_SPECIALIZATION;
}

Token *token_referred_to(const Parser *parser, CXCursor cursor)
{
    CXCursor declaration = clang.getCursorReferenced(cursor);

    if (!clang.isDeclaration(declaration.kind))
        return NULL;
    CXCursor definition = clang.getCursorDefinition(declaration);
    return token_at(parser, clang.getCursorLocation(
                                clang.isDeclaration(definition.kind) ? definition : declaration));
}

void note_foreign_use(Span use)
{
    const Token *before = use.first + 1;
    int open = 0;

    use.first->foreign_end = use.end;
    use.end[-1].ends_foreign_use = true;
    for (Token *token = use.first + 2; token < use.end - 1; token++) {
        open += token_is(token, "(") - token_is(token, ")");
        before = !open && token_is(token, ",") ? token : before;
        /* An inner use has the later bracket. */
        token->foreign_argument = MAX(token->foreign_argument, before);
    }
}
