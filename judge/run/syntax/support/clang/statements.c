#include "run/syntax/support/clang/convert.h"

static const struct {
    int cursor;
    SyntaxKind kind;
    const char *starts; /* After an error libclang makes up statements that start otherwise. */
} STATEMENTS[] = {
    {CURSOR_BLOCK, SYNTAX_BLOCK, "{ <%"},   {CURSOR_DECLARATIONS, SYNTAX_DECLARATION, NULL},
    {CURSOR_IF, SYNTAX_IF, "if"},           {CURSOR_WHILE, SYNTAX_WHILE, "while"},
    {CURSOR_DO, SYNTAX_DO, "do"},           {CURSOR_FOR, SYNTAX_FOR, "for"},
    {CURSOR_RANGE_FOR, SYNTAX_EACH, "for"}, {CURSOR_SWITCH, SYNTAX_SWITCH, "switch"},
    {CURSOR_CASE, SYNTAX_CASE, "case"},     {CURSOR_DEFAULT, SYNTAX_CASE, "default"},
    {CURSOR_LABEL, SYNTAX_CASE, NULL},      {CURSOR_RETURN, SYNTAX_RETURN, "return"},
    {CURSOR_BREAK, SYNTAX_BREAK, "break"},  {CURSOR_CONTINUE, SYNTAX_CONTINUE, "continue"},
    {CURSOR_EMPTY, SYNTAX_EMPTY, ";"},
};

/* In the head of a statement an expression stands alone, and declarations have no semicolon. */
static Item *add_in_head(Parser *parser, Item *parent, SyntaxPlace place, Piece piece)
{
    if (piece_is_expression(&piece))
        return add_expression(parser, parent, place, piece);
    if (clang.isDeclaration(piece.cursor.kind))
        return add_variable(parser, parent, place, piece, NULL);
    return piece.cursor.kind == CURSOR_EMPTY ? NULL : add_statement(parser, parent, place, piece);
}

/* By the semicolons in the head, since libclang leaves out the parts that are missing. */
static SyntaxPlace place_in_head(const Item *item, Span head, const Token *first)
{
    Token *one = span_find(head, ";"),
          *two = one ? span_find((Span){one + 1, head.end}, ";") : NULL;

    if (one && first <= one)
        return PLACE_START;
    if (two && first > two)
        return PLACE_STEP;
    return item->kind == SYNTAX_EACH ? PLACE_VALUE : PLACE_CONDITION;
}

/* The tokens within the brackets after its keyword. */
static Span head_of(const Item *item)
{
    Token *opening =
        item->kind == SYNTAX_DO ? item->span.end[-1].partner : span_find(item->span, "(");

    return opening && opening->partner ? (Span){opening + 1, opening->partner} : (Span){0};
}

/* The head of a loop over a range that `objections_avoid` has made a declaration. */
static void add_avoided_head(Parser *parser, Item *item, Piece declaration, Token *colon,
                             Token *end)
{
    AUTO(Pieces) variables = pieces_below(parser, declaration.cursor);

    item->kind = SYNTAX_EACH;
    FOR_EACH (variable, &variables) {
        AUTO(Pieces) values = pieces_below_all(parser, variable->cursor);
        add_variable(parser, item, PLACE_TARGET, *variable, colon);
        FOR_EACH (value, &values) {
            AUTO(Pieces) arguments = pieces_below(parser, value->cursor);
            FOR_EACH (argument, &arguments)
                if (span_equal(argument->span, (Span){colon + 1, end}))
                    add_expression(parser, item, PLACE_VALUE, *argument);
        }
    }
}

static void fill_control(Parser *parser, Item *item, const Pieces *below)
{
    Span head = head_of(item);
    const Token *done = item->span.first;

    FOR_EACH (child, below) {
        Token *first = child->span.first;
        const Item *added = NULL;
        if (first < done) /* The use of a variable that a condition declares. */
            continue;
        if (first < head.first || first >= head.end) {
            bool is_otherwise = item->kind == SYNTAX_IF && token_is(first - 1, "else");
            added =
                add_statement(parser, item, is_otherwise ? PLACE_OTHERWISE : PLACE_BODY, *child);
            if (is_otherwise)
                item_set_mark(item, span_of_token(first - 1));
        } else if (head.end->stand_in) {
            add_avoided_head(parser, item, *child, span_find(head, ":"), head.end);
        } else if (item->kind == SYNTAX_EACH && clang.isDeclaration(child->cursor.kind)) {
            added = add_variable(parser, item, PLACE_TARGET, *child,
                                 span_find((Span){first, head.end}, ":"));
        } else {
            added = add_in_head(parser, item, place_in_head(item, head, first), *child);
        }
        done = added ? added->span.end : done;
    }
    if (token_is(item->span.first + 1, "constexpr"))
        item_flag_all(item_child(item, PLACE_CONDITION), IS_COMPILE_TIME);
    const Item *body = item_child(item, PLACE_BODY), *otherwise = item_child(item, PLACE_OTHERWISE);
    if (item->kind == SYNTAX_DO)
        return;
    item->is_pieced |=
        !body || (item->kind == SYNTAX_IF && !otherwise && token_is(body->span.end, "else"));
    if (otherwise || body) {
        item->span.end = (otherwise ? otherwise : body)->span.end;
        item->is_cut = (otherwise ? otherwise : body)->is_cut;
    }
    item->is_cut |= item->is_pieced && !item->span.first->foreign_end;
}

static void fill_case(Parser *parser, Item *item, const Pieces *below)
{
    FOR_EACH (child, below) {
        if (!token_is(child->span.first - 1, ":")) {
            if (piece_is_expression(child))
                item_flag_all(add_expression(parser, item, PLACE_VALUE, *child), IS_COMPILE_TIME);
            continue;
        }
        const Item *body = add_statement(parser, item, PLACE_BODY, *child);
        item->span.end = body ? body->span.end : item->span.end;
        item->is_cut = !body || body->is_cut;
    }
}

static void fill_statement(Parser *parser, Item *item, const Pieces *below)
{
    if (item->kind >= SYNTAX_IF && item->kind <= SYNTAX_SWITCH) {
        fill_control(parser, item, below);
    } else if (item->kind == SYNTAX_CASE) {
        fill_case(parser, item, below);
    } else if (item->kind == SYNTAX_DECLARATION) {
        add_declarations(parser, item, PLACE_ITEM, below);
    } else {
        FOR_EACH (child, below)
            if (item->kind != SYNTAX_BLOCK && piece_is_expression(child))
                add_expression(parser, item, PLACE_VALUE, *child);
            else if (clang.isDeclaration(child->cursor.kind))
                add_variable(parser, item, PLACE_ITEM, *child, NULL);
            else
                add_statement(parser, item, PLACE_ITEM, *child);
    }
}

/* libclang leaves it out of most statements. */
static void take_semicolon(Item *item)
{
    bool lacks_it = item->kind == SYNTAX_EFFECT || item->kind == SYNTAX_DO ||
                    (item->kind >= SYNTAX_RETURN && item->kind <= SYNTAX_CONTINUE) ||
                    (item->kind == SYNTAX_OTHER_STATEMENT && !token_is(item->span.end - 1, "; }"));

    if (lacks_it && token_is(item->span.end, ";"))
        item->span.end++;
    else
        item->is_cut |= lacks_it;
}

Item *add_statement(Parser *parser, Item *parent, SyntaxPlace place, Piece piece)
{
    SyntaxKind kind = piece_is_expression(&piece) ? SYNTAX_EFFECT : SYNTAX_OTHER_STATEMENT;
    const char *starts = NULL;

    if (kind != SYNTAX_EFFECT && !clang.isStatement(piece.cursor.kind))
        return NULL;
    for (size_t i = 0; i < COUNT(STATEMENTS); i++)
        if (STATEMENTS[i].cursor == piece.cursor.kind) {
            kind = STATEMENTS[i].kind;
            starts = STATEMENTS[i].starts;
        }
    if (kind == SYNTAX_EMPTY && !token_is(piece.span.first, starts))
        return NULL;
    Item *item = item_add(parent, kind, place, piece.span);
    item->is_pieced = starts && !token_is(piece.span.first, starts);
    if (kind == SYNTAX_EFFECT) {
        add_expression(parser, item, PLACE_VALUE, piece);
        item->is_cut = !token_is(piece.span.first - 1, "; { } ) : else do ] <% %>");
    } else {
        AUTO(Pieces) below = pieces_below(parser, piece.cursor);
        fill_statement(parser, item, &below);
    }
    take_semicolon(item);
    return item;
}
