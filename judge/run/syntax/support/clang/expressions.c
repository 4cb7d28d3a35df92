#include "run/syntax/support/clang/convert.h"
#include "run/syntax/support/clang/types.h"

#define ASSIGNMENTS "= += -= *= /= %= &= |= ^= <<= >>="
#define BINARY_OPERATORS "+ - * / % & | ^ << >> < > <= >= == != <=> && || , .* ->*"
#define UNARY_OPERATORS "+ - * & ! ~ ++ --"

static const struct {
    const char *word, *sign;
} SPELLED_OPERATORS[] = {
    {"and", "&&"},    {"or", "||"},    {"not", "!"},     {"xor", "^"},
    {"bitand", "&"},  {"bitor", "|"},  {"compl", "~"},   {"not_eq", "!="},
    {"and_eq", "&="}, {"or_eq", "|="}, {"xor_eq", "^="},
};

Piece piece_as_written(const Parser *parser, Piece piece)
{
    int kind = piece.cursor.kind;

    if (kind != CURSOR_UNEXPOSED_EXPRESSION && kind != CURSOR_CALL && kind != CURSOR_MEMBER)
        return piece;
    AUTO(Pieces) below = pieces_below(parser, piece.cursor);
    Span span = piece.span;
    span.end -= token_is(span.end - 1, "->"); /* An overloaded one. */
    /* All of a foreign macro's own code has the same tokens. */
    if (kind != CURSOR_UNEXPOSED_EXPRESSION && span.first->foreign_end == span.end &&
        below.count > 1)
        return piece;
    FOR_EACH (child, &below)
        /* A field's name alone has a `this` of the same extent. */
        if (piece_is_expression(child) && child->cursor.kind != CURSOR_THIS &&
            (span_equal(child->span, span) || span_equal(child->span, piece.span)))
            return piece_as_written(parser, *child);
    return piece;
}

static bool set_operator(Item *item, Span mark, const char *operators)
{
    Item named = {0};

    if (span_is_empty(mark) || mark.end - mark.first > 1 + mark.first->is_joined)
        return false;
    item_set_mark(&named, mark);
    for (size_t i = 0; i < COUNT(SPELLED_OPERATORS); i++)
        if (!strcmp(named.name, SPELLED_OPERATORS[i].word))
            named.name = SPELLED_OPERATORS[i].sign;
    if (!text_is_among(named.name, operators))
        return false;
    item->mark = mark;
    item->name = named.name;
    return true;
}

bool fill_binary(Parser *parser, Item *item, Piece left, Piece right)
{
    if (left.span.first != item->span.first || right.span.end != item->span.end ||
        !set_operator(item, (Span){left.span.end, right.span.first},
                      ASSIGNMENTS " " BINARY_OPERATORS))
        return false;
    item->kind = text_is_among(item->name, ASSIGNMENTS) ? SYNTAX_ASSIGN : SYNTAX_BINARY;
    add_expression(parser, item, PLACE_LEFT, left);
    add_expression(parser, item, PLACE_RIGHT, right);
    return true;
}

bool fill_unary(Parser *parser, Item *item, Piece operand)
{
    Span before = {item->span.first, operand.span.first},
         after = {operand.span.end, item->span.end};

    if (span_is_empty(operand.span) || span_is_empty(before) == span_is_empty(after) ||
        !set_operator(item, span_is_empty(before) ? after : before, UNARY_OPERATORS))
        return false;
    item->kind = SYNTAX_UNARY;
    add_expression(parser, item, PLACE_OPERAND, operand);
    return true;
}

/* The values in `name<...>`. */
static void add_template_values(Parser *parser, Item *item, const Pieces *operands)
{
    FOR_EACH (operand, operands)
        if (operand->span.first >= item->mark.end)
            item_flag_all(add_expression(parser, item, PLACE_ARGUMENT, *operand), IS_COMPILE_TIME);
}

/* The last word that is outside any template's arguments. */
static Token *last_name(Span span)
{
    Token *name = NULL;

    for (Token *at = span.first; at < span.end;) {
        if (token_is(at, "operator"))
            return at;
        name = token_is_word(at) ? at : name;
        at = token_is(at, "<") ? skip_angles(at, span.end) : token_skip(at);
    }
    return name;
}

static bool fill_name(Parser *parser, Item *item, Piece piece, const Pieces *operands)
{
    const Piece *object = operands->count && operands->items->span.first == piece.span.first &&
                                  operands->items->span.end < piece.span.end
                              ? operands->items
                              : NULL;
    Token *name = last_name((Span){object ? object->span.end : piece.span.first, piece.span.end});

    if (!name)
        return false;
    item->kind = object ? SYNTAX_MEMBER : SYNTAX_NAME;
    item_set_mark(item, (Span){name, token_is(name, "operator") ? piece.span.end : name + 1});
    item->refers = name->refers = token_referred_to(parser, piece.cursor);
    name->is_resolved =
        !name->foreign_end && clang.isDeclaration(clang.getCursorReferenced(piece.cursor).kind);
    if (object)
        add_expression(parser, item, PLACE_OBJECT, *object);
    add_template_values(parser, item, operands);
    return true;
}

static bool fill_cast(Parser *parser, Item *item, Piece piece, const Pieces *below,
                      const Pieces *operands)
{
    Span span = piece.span, type = {span.first, span.end[-1].partner};

    if (piece.cursor.kind == CURSOR_C_CAST)
        type = (Span){span.first + 1, span.first->partner};
    else if (piece.cursor.kind != CURSOR_FUNCTIONAL_CAST && type.end)
        type = (Span){span.first + 2, type.end - 1};
    if (!type.end || !operands->count)
        return false;
    Piece operand = operands->items[operands->count - 1],
          written = piece_as_written(parser, operand);
    /* One that constructs an object is a call, however many arguments it has. */
    if (written.span.first == span.first)
        return written.cursor.kind == CURSOR_CALL && fill_call(parser, item, written, below);
    item->kind = SYNTAX_CAST;
    add_type_name(parser, item, PLACE_TYPE, type, clang.getCursorType(piece.cursor), below);
    add_expression(parser, item, PLACE_OPERAND, operand);
    return true;
}

/* Kinds whose operands only need their places. */
static const struct {
    int cursor;
    SyntaxKind kind;
    size_t count;
    SyntaxPlace places[3];
} PLAIN[] = {
    {CURSOR_INTEGER, SYNTAX_NUMBER, 0, {0}},
    {CURSOR_REAL, SYNTAX_NUMBER, 0, {0}},
    {CURSOR_CHARACTER, SYNTAX_CHARACTER, 0, {0}},
    {CURSOR_STRING, SYNTAX_STRING, 0, {0}},
    {CURSOR_BOOL, SYNTAX_TRUTH, 0, {0}},
    {CURSOR_BRACKETS, SYNTAX_BRACKETS, 1, {PLACE_OPERAND}},
    {CURSOR_SUBSCRIPT, SYNTAX_INDEX, 2, {PLACE_OBJECT, PLACE_INDEX}},
    {CURSOR_CONDITIONAL, SYNTAX_CHOICE, 3, {PLACE_CONDITION, PLACE_BODY, PLACE_OTHERWISE}},
};

static bool fill_plain(Parser *parser, Item *item, int cursor, const Pieces *operands)
{
    for (size_t i = 0; i < COUNT(PLAIN); i++) {
        if (PLAIN[i].cursor != cursor || PLAIN[i].count != operands->count)
            continue;
        item->kind = PLAIN[i].kind;
        if (item->kind == SYNTAX_TRUTH)
            item->name = item->span.first->word->text;
        for (size_t j = 0; j < operands->count; j++)
            add_expression(parser, item, PLAIN[i].places[j], operands->items[j]);
        return true;
    }
    return false;
}

static bool fill_known(Parser *parser, Item *item, Piece piece, const Pieces *below,
                       const Pieces *operands)
{
    switch (piece.cursor.kind) {
    case CURSOR_NAME:
    case CURSOR_MEMBER:
        return fill_name(parser, item, piece, operands);
    case CURSOR_UNARY:
        return operands->count == 1 && fill_unary(parser, item, operands->items[0]);
    case CURSOR_BINARY:
    case CURSOR_COMPOUND_ASSIGNMENT:
        return operands->count == 2 &&
               fill_binary(parser, item, operands->items[0], operands->items[1]);
    case CURSOR_CALL:
        return fill_call(parser, item, piece, below);
    case CURSOR_C_CAST:
    case CURSOR_STATIC_CAST ... CURSOR_FUNCTIONAL_CAST:
        return fill_cast(parser, item, piece, below, operands);
    case CURSOR_LAMBDA:
        fill_lambda(parser, item, piece, below);
        return true;
    case CURSOR_LIST:
        item->kind = SYNTAX_LIST;
        FOR_EACH (operand, operands)
            add_expression(parser, item, PLACE_ITEM, *operand);
        return true;
    case CURSOR_UNEXPOSED_EXPRESSION:
        return fill_rewritten(parser, item, piece);
    default:
        return fill_plain(parser, item, piece.cursor.kind, operands);
    }
}

/* Such as `sizeof`, `new`, a fold, or what libclang has kept of code that it objects to. */
static void fill_other(Parser *parser, Item *item, const Pieces *below)
{
    const Piece *previous = NULL;

    if (token_is(item->span.first, "sizeof new delete throw this nullptr alignof"))
        item_set_mark(item, span_of_token(item->span.first));
    FOR_EACH (child, below) {
        if (previous && span_equal(previous->span, child->span) && !child->span.first->foreign_end)
            continue;
        if (piece_is_expression(child))
            add_expression(parser, item, PLACE_OPERAND, *child);
        else
            add_statement(parser, item, PLACE_BODY, *child);
        previous = child;
    }
}

/* Whether it starts in the foreign macro that an item around it is the whole use of. */
static bool is_in_foreign_use(const Item *parent, Span span)
{
    for (; parent; parent = parent->parent)
        if (parent->kind == SYNTAX_EXPANSION && parent->span.first == span.first)
            return true;
    return false;
}

Item *add_expression(Parser *parser, Item *parent, SyntaxPlace place, Piece piece)
{
    if (span_is_empty(piece.span))
        return NULL;
    Piece written = piece_as_written(parser, piece);
    Item *outer = item_add(parent, SYNTAX_OTHER_EXPRESSION, place, written.span), *item = outer;
    AUTO(Pieces) below = pieces_below(parser, written.cursor);
    AUTO(Pieces) operands = {0};
    Token *first = written.span.first;

    outer->type = type_describe(clang.getCursorType(written.cursor));
    outer->used_as = type_describe(clang.getCursorType(piece.cursor));
    if (first->foreign_end == written.span.end && !is_in_foreign_use(parent, written.span)) {
        outer->kind = SYNTAX_EXPANSION;
        item_set_mark(outer, span_of_token(first));
        item = item_add(outer, SYNTAX_OTHER_EXPRESSION, PLACE_OPERAND, written.span);
        item->type = outer->type;
        item->used_as = outer->used_as;
    }
    item->is_pieced = first->foreign_end && is_in_foreign_use(item->parent, written.span);
    FOR_EACH (child, &below)
        if (piece_is_expression(child) &&
            !(child->cursor.kind == CURSOR_THIS && !token_is(child->span.first, "this")))
            PUSH(&operands, *child);
    if (!fill_known(parser, item, written, &below, &operands)) {
        /* Its operator or its brackets are in a foreign macro. */
        item->is_pieced |=
            written.cursor.kind >= CURSOR_NAME && written.cursor.kind <= CURSOR_C_CAST;
        fill_other(parser, item, &below);
    }
    return outer;
}
