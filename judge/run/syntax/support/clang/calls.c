/* libclang calls all of these a call. Their tokens tell them apart. */
#include "run/syntax/support/clang/convert.h"
#include "run/syntax/support/clang/types.h"

/* Between a rewritten comparison and the call that has its operands. */
enum { MOST_REWRITING_LEVELS = 6 };

static Piece argument_of(const Parser *parser, CXCursor call, int number)
{
    if (number >= clang.Cursor_getNumArguments(call))
        return (Piece){0};
    return piece_of(parser, clang.Cursor_getArgument(call, (unsigned)number));
}

static bool parameter_may_change(CXType function, int number)
{
    return number >= 0 && number < clang.getNumArgTypes(function) &&
           type_may_change(clang.getArgType(function, (unsigned)number));
}

/* The library only passes on what it takes as `T &&`, as `emplace_back` does. */
static bool is_only_forwarded(const Parser *parser, CXCursor call, int number)
{
    CXCursor pattern = clang.getSpecializedCursorTemplate(clang.getCursorReferenced(call));
    CXType type = clang.getCursorType(pattern);
    int count = clang.getNumArgTypes(type);

    if (count <= 0 || token_referred_to(parser, call))
        return false;
    AUTO(Text) parameter = libclang_text(
        clang.getTypeSpelling(clang.getArgType(type, (unsigned)MIN(number, count - 1))));
    return text_ends_with(parameter, "&&") || text_ends_with(parameter, "&&...");
}

/* In a template the function is not chosen yet, and any of that name may be meant. */
static bool some_overload_may_change(const Parser *parser, CXCursor call, int number)
{
    AUTO(Pieces) below = pieces_below(parser, call);

    if (!below.count)
        return false;
    CXCursor callee = clang.getCursorReferenced(piece_as_written(parser, below.items[0]).cursor);
    if (callee.kind != CURSOR_OVERLOADS)
        return false;
    for (unsigned i = 0; i < clang.getNumOverloadedDecls(callee); i++)
        if (parameter_may_change(clang.getCursorType(clang.getOverloadedDecl(callee, i)), number))
            return true;
    return false;
}

void add_arguments(Parser *parser, Item *parent, SyntaxPlace place, Piece call, Span brackets)
{
    AUTO(Pieces) below = pieces_below(parser, call.cursor);
    CXType function =
        clang.getCanonicalType(clang.getCursorType(clang.getCursorReferenced(call.cursor)));
    Span within = {brackets.first + 1, brackets.end - 1};
    int number = 0;

    if (function.kind == TYPE_POINTER)
        function = type_within(function);
    FOR_EACH (child, &below) {
        if (!piece_is_expression(child))
            continue;
        if (span_equal(child->span, brackets) && token_is(brackets.first, "{")) {
            add_arguments(parser, parent, place, piece_as_written(parser, *child), brackets);
            return;
        }
        if (!span_holds(within, child->span))
            continue;
        Item *argument = add_expression(parser, parent, place, *child);
        if (function.kind == TYPE_FUNCTION ? parameter_may_change(function, number) &&
                                                 !is_only_forwarded(parser, call.cursor, number)
                                           : some_overload_may_change(parser, call.cursor, number))
            argument->flags |= IS_TARGET;
        number++;
    }
}

/* A method's object is its first operand, and none of its parameters. */
static void flag_operands(Item *item, CXCursor function)
{
    bool is_method = function.kind == CURSOR_METHOD;
    int number = is_method ? -1 : 0;

    FOR_EACH (child, &item->children)
        if (parameter_may_change(clang.getCursorType(function), number++) &&
            (*child)->type.sort != SORT_STREAM)
            (*child)->flags |= IS_TARGET;
}

static bool fill_operator(Parser *parser, Item *item, Piece call)
{
    Piece first = argument_of(parser, call.cursor, 0), second = argument_of(parser, call.cursor, 1);

    if (span_is_empty(first.span))
        return false;
    if (first.span.first == call.span.first && token_is(first.span.end, "[") &&
        token_skip(first.span.end) == call.span.end) {
        item->kind = SYNTAX_INDEX;
        add_expression(parser, item, PLACE_OBJECT, first);
        add_expression(parser, item, PLACE_INDEX, second);
    } else if (!fill_binary(parser, item, first, second) && !fill_unary(parser, item, first)) {
        return false;
    }
    item->refers = token_referred_to(parser, call.cursor);
    flag_operands(item, clang.getCursorReferenced(call.cursor));
    return true;
}

static const Item *without_brackets(const Item *item)
{
    while (item->kind == SYNTAX_BRACKETS && item->children.count)
        item = item->children.items[0];
    return item;
}

static void add_callee(Parser *parser, Item *item, Piece call, Piece callee)
{
    const Item *named = without_brackets(add_expression(parser, item, PLACE_CALLEE, callee));
    CXCursor function = clang.getCursorReferenced(call.cursor);
    Item *object = item_child(named, PLACE_OBJECT);

    if (named->kind == SYNTAX_NAME || named->kind == SYNTAX_MEMBER) {
        item->name = named->name;
        item->refers = named->refers;
    }
    if (named->kind == SYNTAX_MEMBER && object && function.kind == CURSOR_METHOD &&
        !clang.CXXMethod_isConst(function) && object->type.sort != SORT_ARRAY)
        object->flags |= IS_TARGET;
}

bool fill_call(Parser *parser, Item *item, Piece piece, const Pieces *below)
{
    Span brackets = {piece.span.end[-1].partner, piece.span.end};

    if (fill_operator(parser, item, piece))
        return true;
    if (!brackets.first || brackets.first < piece.span.first || !token_is(brackets.first, "( {"))
        return false;
    Span before = {piece.span.first, brackets.first};
    if (span_is_empty(before)) {
        item->kind = SYNTAX_LIST;
        add_arguments(parser, item, PLACE_ITEM, piece, brackets);
        return true;
    }
    if (before.first->foreign_end == piece.span.end)
        return false;
    item->kind = SYNTAX_CALL;
    FOR_EACH (child, below)
        if (piece_is_expression(child) && span_equal(child->span, before) && !item->children.count)
            add_callee(parser, item, piece, *child);
    if (!item->children.count) {
        const Item *type = add_type_name(parser, item, PLACE_TYPE, before,
                                         clang.getCursorType(piece.cursor), below);
        item->name = type ? type->name : "";
        item->refers = type ? type->refers : NULL;
    }
    add_arguments(parser, item, PLACE_ARGUMENT, piece, brackets);
    return true;
}

static bool find_comparison(Parser *parser, Item *item, const Pieces *below, int levels)
{
    FOR_EACH (child, below) {
        Piece a = argument_of(parser, child->cursor, 0), b = argument_of(parser, child->cursor, 1);
        if (child->cursor.kind == CURSOR_CALL && !span_is_empty(a.span) && !span_is_empty(b.span) &&
            (fill_binary(parser, item, a, b) || fill_binary(parser, item, b, a))) {
            item->refers = token_referred_to(parser, child->cursor);
            return true;
        }
        AUTO(Pieces) deeper = pieces_below_all(parser, child->cursor);
        if (levels && find_comparison(parser, item, &deeper, levels - 1))
            return true;
    }
    return false;
}

bool fill_rewritten(Parser *parser, Item *item, Piece piece)
{
    AUTO(Pieces) below = pieces_below_all(parser, piece.cursor);

    return item->type.sort == SORT_TRUTH &&
           find_comparison(parser, item, &below, MOST_REWRITING_LEVELS);
}
