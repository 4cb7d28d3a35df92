#include "run/syntax/support/clang/convert.h"
#include "run/syntax/support/clang/types.h"

/* Where its name is, or would be. */
static Token *name_token(const Parser *parser, Piece piece)
{
    Token *token = token_at(parser, clang.getCursorLocation(piece.cursor));

    return token && span_holds(piece.span, span_of_token(token)) ? token : piece.span.end;
}

static Item *add_named(Parser *parser, Item *parent, SyntaxKind kind, SyntaxPlace place,
                       Piece piece)
{
    Item *item = item_add(parent, kind, place, piece.span);
    AUTO(Text) spelling = libclang_text(clang.getCursorSpelling(piece.cursor));
    Token *name = name_token(parser, piece);
    CXCursor scope = clang.getCursorSemanticParent(piece.cursor);

    if (name == piece.span.end)
        return item;
    if (token_is_word(name) && !strcmp(name->word->text, spelling))
        item_set_mark(item, span_of_token(name));
    name->declares = item;
    name->is_resolved = true;
    if (cursor_is_class(scope) && scope.kind != CURSOR_ENUM)
        item->owner = token_at(parser, clang.getCursorLocation(scope));
    return item;
}

/* `x = value`, `x(arguments)` or `x{items}`, where `after` follows the declarator. */
static void add_initialiser(Parser *parser, Item *item, Piece piece, Token *after)
{
    Piece written = piece_as_written(parser, piece);
    Span brackets = {after, token_skip(after)};

    if (piece.span.end <= after)
        return;
    if (!token_is(after, "( {") || span_holds((Span){after + 1, brackets.end - 1}, piece.span) ||
        written.cursor.kind == CURSOR_LIST) {
        add_expression(parser, item, token_is(after, "(") ? PLACE_ARGUMENT : PLACE_VALUE, piece);
    } else if (token_is(after, "(")) {
        add_arguments(parser, item, PLACE_ARGUMENT, written, brackets);
    } else {
        written.span = brackets;
        add_expression(parser, item, PLACE_VALUE, written);
    }
}

/* The earlier variable of the same declaration, or NULL. */
static const Item *earlier_in_declaration(const Item *item, Token *name, Token **comma)
{
    const Item *parent = item->parent;

    if (item->place == PLACE_PARAMETER || parent->children.count < 2)
        return NULL;
    const Item *before = parent->children.items[parent->children.count - 2];
    if (before->kind != SYNTAX_VARIABLE || before->span.end >= name ||
        !token_is(before->span.end, ",") || span_find((Span){before->span.end, name}, ";"))
        return NULL;
    *comma = before->span.end;
    return before;
}

static void flag_variable(Item *item, Piece piece, CXType type, Span specifiers)
{
    bool is_enumerator = piece.cursor.kind == CURSOR_ENUM_CONSTANT;
    bool is_global = clang.Cursor_hasVarDeclGlobalStorage(piece.cursor) == 1;
    bool is_fixed = is_enumerator || span_find(specifiers, "constexpr constinit");

    item->flags |= (is_enumerator || type_is_constant(type) ? IS_CONSTANT : 0) |
                   (is_global ? IS_GLOBAL : 0) | (type_is_reference(type) ? IS_REFERENCE : 0);
    FOR_EACH (child, &item->children) {
        if ((*child)->place == PLACE_LENGTH) {
            if (!type_varies_in_length(type))
                item_flag_all(*child, IS_COMPILE_TIME);
        } else if ((*child)->kind >= SYNTAX_NUMBER) {
            if (is_fixed)
                item_flag_all(*child, IS_COMPILE_TIME);
            if (type_may_change(type))
                (*child)->flags |= IS_TARGET;
        }
    }
}

/* libclang may end a variable before the brackets of its initialiser, or its array's. */
static Token *declarator_end(Token *after_name, CXType *type)
{
    while (token_is(after_name, "[")) {
        after_name = token_skip(after_name);
        *type = type_within(*type);
    }
    return after_name;
}

Item *add_variable(Parser *parser, Item *parent, SyntaxPlace place, Piece piece, Token *limit)
{
    piece.span.end = limit ? limit : piece.span.end;
    Item *item = add_named(parser, parent, SYNTAX_VARIABLE, place, piece);
    AUTO(Pieces) below = pieces_below(parser, piece.cursor);
    CXType type = clang.getCursorType(piece.cursor), element = type_referred_to(type);
    Token *name = name_token(parser, piece), *comma = NULL;
    bool is_binding = piece.cursor.kind == CURSOR_UNEXPOSED_DECLARATION && token_is(name, "[");
    Token *lengths = *item->name || is_binding ? token_skip(name) : name;
    Token *after = declarator_end(lengths, &element);
    const Item *earlier = earlier_in_declaration(item, name, &comma);

    item->type = type_describe(type);
    item->specifiers = earlier ? earlier->specifiers : (Span){piece.span.first, name};
    Span written = type_tokens(item->specifiers);
    if (earlier)
        item->span.first = comma + 1;
    if (!span_is_empty(written)) {
        Span declarator = {earlier ? comma : written.end, name};
        if (span_find(declarator, "(")) /* As in `int (*rows)[3]`. */
            element = (CXType){0};
        add_type(parser, item, PLACE_TYPE, written, type_before_stars(element, declarator), &below);
    }
    if (!limit && place != PLACE_PARAMETER && token_is(after, "= ( {") && item->span.end <= after)
        item->is_pieced = true; /* libclang has lost its initialiser. */
    Token *done = name;
    FOR_EACH (child, &below) {
        if (is_binding && child->cursor.kind == CURSOR_UNEXPOSED_DECLARATION)
            add_named(parser, item, SYNTAX_VARIABLE, PLACE_ITEM, *child)->type =
                type_describe(clang.getCursorType(child->cursor));
        if (!piece_is_expression(child) || child->span.end <= done ||
            child->span.end > piece.span.end)
            continue;
        done = child->span.end;
        if (span_holds((Span){lengths, after}, child->span))
            add_expression(parser, item, PLACE_LENGTH, *child);
        else if (token_is(after, ":") || token_is(child->span.first - 1, "["))
            item_flag_all(add_expression(parser, item, PLACE_LENGTH, *child), IS_COMPILE_TIME);
        else
            add_initialiser(parser, item, *child, after);
    }
    flag_variable(item, piece, type, item->specifiers);
    return item;
}

static void add_parameters(Parser *parser, Item *function, const Pieces *below, Span brackets)
{
    FOR_EACH (child, below)
        if (child->cursor.kind == CURSOR_PARAMETER && span_holds(brackets, child->span)) {
            add_variable(parser, function, PLACE_PARAMETER, *child, NULL);
            function->flags |= span_find(child->span, "auto") ? IS_IN_TEMPLATE : 0;
        }
}

/* The type after `->`, between the parameters and the body. */
static Span trailing_type(Span span)
{
    Token *arrow = span_find(span, "->");

    return arrow ? (Span){arrow + 1, span.end} : (Span){0};
}

static const Piece *find_body(const Pieces *below)
{
    const Piece *body = NULL;

    FOR_EACH (child, below)
        body = clang.isStatement(child->cursor.kind) ? child : body;
    return body;
}

void fill_lambda(Parser *parser, Item *lambda, Piece piece, const Pieces *below)
{
    const Piece *body = find_body(below);
    Span head = {token_skip(piece.span.first), body ? body->span.first : piece.span.end};
    Span result = trailing_type(head);
    CXType type = {0};

    lambda->kind = SYNTAX_LAMBDA;
    lambda->flags |= token_is(head.first, "<") ? IS_IN_TEMPLATE : 0;
    add_parameters(parser, lambda, below,
                   (Span){head.first, result.first ? result.first : head.end});
    AUTO(Pieces) members =
        pieces_below(parser, clang.getTypeDeclaration(clang.getCursorType(piece.cursor)));
    FOR_EACH (member, &members)
        if (!type.kind && (member->cursor.kind == CURSOR_METHOD ||
                           member->cursor.kind == CURSOR_FUNCTION_TEMPLATE))
            type = clang.getResultType(clang.getCursorType(member->cursor));
    lambda->returns_reference = type_may_change(type);
    add_type_name(parser, lambda, PLACE_TYPE, result, type, below);
    if (body)
        add_statement(parser, lambda, PLACE_BODY, *body);
}

/* Before `Class::` or `Class<T>::`, if its name follows those. */
static Token *before_scopes(Token *first, Token *name)
{
    while (name - 2 >= first && token_is(name - 1, "::")) {
        name -= 2;
        for (int open = 0; name > first && (open += token_is(name, ">") - token_is(name, "<"));)
            name--;
        name -= name > first && token_is(name, "<");
    }
    return name;
}

static void add_function(Parser *parser, Item *parent, SyntaxPlace place, Piece piece)
{
    Item *item = add_named(parser, parent, SYNTAX_FUNCTION, place, piece);
    AUTO(Pieces) below = pieces_below(parser, piece.cursor);
    CXType result = clang.getResultType(clang.getCursorType(piece.cursor));
    Token *name = name_token(parser, piece);
    const Piece *body = find_body(&below);
    Token *end = body ? body->span.first : piece.span.end, *opening = name;

    if (name < end)
        opening = span_find((Span){name + (token_is(name, "operator") ? 2 : 1), end}, "(");
    opening = opening ? opening : end;
    if (token_is(name, "operator ~") || !*item->name)
        item_set_mark(item,
                      (Span){name, token_is(name, "operator ~") ? opening : name + (name < end)});
    item->is_implicit = token_is(name, "operator ~ begin end swap") ||
                        (item->owner && !strcmp(item->owner->word->text, item->name)) ||
                        clang.CXXMethod_isVirtual(piece.cursor);
    item->type = type_describe(result);
    item->returns_reference = type_may_change(result);
    Span rest = {MIN(token_skip(opening), end), end}, trailing = trailing_type(rest);
    add_type_name(parser, item, PLACE_TYPE,
                  trailing.first ? trailing
                                 : (Span){piece.span.first, before_scopes(piece.span.first, name)},
                  result, &below);
    /* Old C declares the parameters after the brackets. */
    add_parameters(parser, item, &below, (Span){opening, trailing.first ? rest.first : end});
    Token *colon = span_find(rest, ":");
    for (Token *at = colon; at && at < end; at = token_skip(at))
        FOR_EACH (child, &below)
            if (token_is(at, "( {") && piece_is_expression(child) && child->span.first > colon &&
                child->span.end > at && child->span.end <= token_skip(at))
                add_initialiser(parser, item, *child, at);
    if (body)
        add_statement(parser, item, PLACE_BODY, *body);
}

static void add_class(Parser *parser, Item *parent, SyntaxPlace place, Piece piece)
{
    Item *item = add_named(parser, parent, SYNTAX_CLASS, place, piece);
    AUTO(Pieces) below = pieces_below(parser, piece.cursor);

    /* The library may use a specialization, such as one of `hash`. */
    item->is_implicit = *item->name && token_is(item->mark.end, "<");
    item->type = type_describe(clang.getCursorType(piece.cursor));
    add_declarations(parser, item, PLACE_ITEM, &below);
}

static void add_alias(Parser *parser, Item *parent, SyntaxPlace place, Piece piece)
{
    Item *item = add_named(parser, parent, SYNTAX_ALIAS, place, piece);
    AUTO(Pieces) below = pieces_below(parser, piece.cursor);
    CXType type = clang.getTypedefDeclUnderlyingType(piece.cursor);
    Token *name = name_token(parser, piece);

    item->type = type_describe(type);
    if (name == piece.span.end)
        return;
    if (token_is(name + 1, "=")) {
        add_type_name(parser, item, PLACE_TYPE, (Span){name + 2, piece.span.end}, type, &below);
        return;
    }
    declarator_end(name + 1, &type);
    add_type_name(parser, item, PLACE_TYPE, (Span){piece.span.first, name}, type, &below);
}

static void add_declaration(Parser *parser, Item *parent, SyntaxPlace place, Piece piece)
{
    int kind = piece.cursor.kind;
    size_t count = parent->children.count;
    /* A structured binding and a variable's template have no kinds of their own. */
    bool is_variable = kind == CURSOR_UNEXPOSED_DECLARATION &&
                       !token_is(piece.span.first, "extern ; asm __asm__") &&
                       name_token(parser, piece) < piece.span.end;

    if (is_variable || kind == CURSOR_VARIABLE || kind == CURSOR_FIELD ||
        kind == CURSOR_ENUM_CONSTANT) {
        add_variable(parser, parent, place, piece, NULL);
    } else if (kind == CURSOR_FUNCTION || kind == CURSOR_METHOD ||
               kind == CURSOR_FUNCTION_TEMPLATE ||
               (kind >= CURSOR_CONSTRUCTOR && kind <= CURSOR_CONVERSION)) {
        add_function(parser, parent, place, piece);
    } else if (cursor_is_class(piece.cursor)) {
        add_class(parser, parent, place, piece);
    } else if (kind == CURSOR_TYPEDEF || kind == CURSOR_TYPE_ALIAS) {
        add_alias(parser, parent, place, piece);
    } else if (kind == CURSOR_NAMESPACE || kind == CURSOR_LINKAGE || kind == CURSOR_FRIEND ||
               kind == CURSOR_ALIAS_TEMPLATE || kind == CURSOR_UNEXPOSED_DECLARATION) {
        AUTO(Pieces) below = pieces_below(parser, piece.cursor);
        add_declarations(parser, parent, place, &below);
    }
    for (; count < parent->children.count; count++) {
        Item *item = parent->children.items[count];
        if (token_is(piece.span.first, "template") && !token_is(piece.span.first + 2, ">"))
            item->flags |= IS_IN_TEMPLATE;
        /* A reference to an alias template leads to its start. */
        if (kind == CURSOR_ALIAS_TEMPLATE)
            name_token(parser, piece)->declares = item;
    }
}

void add_declarations(Parser *parser, Item *parent, SyntaxPlace place, const Pieces *pieces)
{
    FOR_EACH (piece, pieces)
        add_declaration(parser, parent, place, *piece);
}
