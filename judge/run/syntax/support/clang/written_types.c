/* libclang has no cursor for a type such as `int`, so types are found among the tokens. */
#include "run/syntax/support/clang/convert.h"
#include "run/syntax/support/clang/types.h"

#define QUALIFIERS                                                                                \
    "const volatile static extern inline constexpr consteval constinit register mutable virtual " \
    "friend explicit typedef thread_local _Thread_local __thread __inline __inline__ _Noreturn "  \
    "__extension__"
#define BUILT_IN                                                                                   \
    "void bool _Bool char wchar_t char8_t char16_t char32_t short int long signed unsigned float " \
    "double __int128 __float128 _Complex auto"

Token *skip_angles(Token *opening, Token *end)
{
    int open = 0;

    for (Token *token = opening; token < end; token = token_skip(token))
        if (!(open += token_is(token, "<") - token_is(token, ">")))
            return token + 1;
    return end;
}

static Token *skip_qualifiers(Span span)
{
    Token *at = span.first;

    while (at < span.end) {
        if (token_is(at, QUALIFIERS))
            at++;
        else if (token_is(at, "template"))
            at = skip_angles(at + 1, span.end);
        else if (token_is(at, "__attribute__ alignas _Alignas"))
            at = token_skip(at + 1);
        else if (token_is(at, "[") && token_is(at + 1, "["))
            at = token_skip(at);
        else
            break;
    }
    return at;
}

Span type_tokens(Span declaration)
{
    Token *first = skip_qualifiers(declaration), *at = first, *end = declaration.end;

    if (at < end && token_is(at, BUILT_IN)) {
        for (Token *next = at; next < end && token_is(next, BUILT_IN " " QUALIFIERS); next++)
            at = token_is(next, BUILT_IN) ? next + 1 : at;
        return (Span){first, at};
    }
    at += at < end && token_is(at, "struct class union enum typename");
    at += at < end && token_is(at, "::");
    while (at < end && token_is_word(at)) {
        if (token_is(at++, "decltype typeof __typeof __typeof__"))
            at = token_skip(at);
        else if (at < end && token_is(at, "<"))
            at = skip_angles(at, end);
        if (at >= end || !token_is(at, "::"))
            return (Span){first, MIN(at, end)};
        at += 1 + token_is(at + 1, "template");
    }
    return (Span){0};
}

CXType type_before_stars(CXType type, Span declarator)
{
    type = type_referred_to(type);
    for (const Token *token = declarator.first; token < declarator.end; token++)
        type = token_is(token, "*") ? type_within(type) : type;
    return type;
}

static void add_template_argument(Parser *parser, Item *parent, Span span, CXType type,
                                  const Pieces *below)
{
    FOR_EACH (piece, below)
        if (piece_is_expression(piece) && span_equal(piece->span, span)) {
            item_flag_all(add_expression(parser, parent, PLACE_ARGUMENT, *piece), IS_COMPILE_TIME);
            return;
        }
    if (type.kind == TYPE_FUNCTION) /* As in function<int(int)>, which has all its tokens. */
        add_type(parser, parent, PLACE_ARGUMENT, span, type, &(Pieces){0});
    else if (type.kind != TYPE_INVALID)
        add_type_name(parser, parent, PLACE_ARGUMENT, span, type, below);
}

Item *add_type(Parser *parser, Item *parent, SyntaxPlace place, Span span, CXType type,
               const Pieces *below)
{
    if (span_is_empty(span))
        return NULL;
    Item *item = item_add(parent, SYNTAX_TYPE, place, span);
    Token *opening = span_find(span, "<");
    bool has_arguments = opening && skip_angles(opening, span.end + 1) == span.end;
    Token *name = (has_arguments ? opening : span.end) - 1;

    item->type = type_describe(type);
    if (token_is_word(name) && (name == span.first || !token_is(name, BUILT_IN)))
        item->name = name->word->text;
    else
        item->name = item->type.name;
    FOR_EACH (piece, below)
        if (piece->span.first == name && (piece->cursor.kind == CURSOR_TYPE_REFERENCE ||
                                          piece->cursor.kind == CURSOR_TEMPLATE_REFERENCE))
            item->refers = token_referred_to(parser, piece->cursor);
    if (!has_arguments)
        return item;
    unsigned number = 0;
    for (Token *first = opening + 1, *at = first; at < span.end;) {
        if (at < span.end - 1 && !token_is(at, ",")) {
            at = token_is(at, "<") ? skip_angles(at, span.end - 1) : token_skip(at);
            continue;
        }
        add_template_argument(parser, item, (Span){first, at},
                              clang.Type_getTemplateArgumentAsType(type, number++), below);
        first = ++at;
    }
    return item;
}

Item *add_type_name(Parser *parser, Item *parent, SyntaxPlace place, Span span, CXType type,
                    const Pieces *below)
{
    Span tokens = type_tokens(span);

    if (span_is_empty(tokens))
        return NULL;
    return add_type(parser, parent, place, tokens,
                    type_before_stars(type, (Span){tokens.end, span.end}), below);
}
