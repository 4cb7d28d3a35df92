#include "run/syntax/support/clang/flags.h"

static void list_declarations(Item *scope)
{
    FOR_EACH (child, &scope->children) {
        if (*(*child)->name)
            PUSH(&word_of(str((*child)->name))->declarations, *child);
        if ((*child)->kind == SYNTAX_CLASS)
            list_declarations(*child);
    }
}

/* A function that another unit defines is known to this one only by its prototype. */
static Item *definition_of(Item *declaration)
{
    Item *found = NULL;

    if (!declaration || declaration->kind != SYNTAX_FUNCTION || item_child(declaration, PLACE_BODY))
        return declaration;
    FOR_EACH (other, &word_of(str(declaration->name))->declarations) {
        if ((*other)->kind != SYNTAX_FUNCTION || (*other)->owner != declaration->owner ||
            !item_child(*other, PLACE_BODY))
            continue;
        if (found)
            return declaration;
        found = *other;
    }
    return found ? found : declaration;
}

static void link_within(Item *item)
{
    item->declaration = item->refers ? definition_of(item->refers->declares) : NULL;
    FOR_EACH (child, &item->children)
        link_within(*child);
}

void flags_link(Parser *parser)
{
    FOR_EACH (file, &parser->files)
        list_declarations(file->item);
    FOR_EACH (file, &parser->files)
        link_within(file->item);
}

static bool is_pointer(const Item *item)
{
    return item->type.sort == SORT_ARRAY && !text_ends_with(item->type.name, "]");
}

static bool returns_reference(const Item *item)
{
    while (item && item->kind != SYNTAX_FUNCTION && item->kind != SYNTAX_LAMBDA)
        item = item->parent;
    return item && item->returns_reference;
}

/* In a template its type may be unknown. */
static bool is_input(const Item *item)
{
    if (item->kind == SYNTAX_BINARY && !strcmp(item->name, ">>"))
        return is_input(item->children.items[0]);
    return item->type.sort == SORT_STREAM;
}

static bool is_target(const Item *item)
{
    const Item *parent = item->parent, *variable = parent->children.items[0];
    bool is_passed_on = parent->flags & IS_TARGET;

    switch (parent->kind) {
    case SYNTAX_ASSIGN:
        return item->place == PLACE_LEFT;
    case SYNTAX_UNARY:
        return text_is_among(parent->name, "++ -- &");
    case SYNTAX_BINARY:
        return item->place == PLACE_RIGHT && !strcmp(parent->name, ">>") && is_input(parent);
    case SYNTAX_BRACKETS:
    case SYNTAX_EXPANSION:
        return is_passed_on;
    case SYNTAX_CHOICE:
        return is_passed_on && item->place != PLACE_CONDITION;
    case SYNTAX_MEMBER:
    case SYNTAX_INDEX:
        return is_passed_on && item->place == PLACE_OBJECT && !is_pointer(item);
    case SYNTAX_EACH:
        return item->place == PLACE_VALUE &&
               (variable->flags & (IS_REFERENCE | IS_CONSTANT)) == IS_REFERENCE;
    case SYNTAX_RETURN:
        return returns_reference(parent);
    default:
        return false;
    }
}

static void need_at_compile_time(Item *item);

static void need_initialiser(Item *variable)
{
    FOR_EACH (child, &variable->children)
        if ((*child)->kind >= SYNTAX_NUMBER && !((*child)->flags & IS_COMPILE_TIME))
            need_at_compile_time(*child);
}

/* The compiler then needs the values of the constants that it names too. */
static void need_at_compile_time(Item *item)
{
    Item *named = item->declaration;

    item->flags |= IS_COMPILE_TIME;
    if (named && named->kind == SYNTAX_VARIABLE && named->flags & IS_CONSTANT &&
        named->place != PLACE_PARAMETER)
        need_initialiser(named);
    FOR_EACH (child, &item->children)
        if (!((*child)->flags & IS_COMPILE_TIME))
            need_at_compile_time(*child);
}

static void spread_within(const Parser *parser, Item *item)
{
    if (item->flags & IS_COMPILE_TIME)
        need_at_compile_time(item);
    if (item->flags & IS_GLOBAL && parser->is_c)
        need_initialiser(item);
    FOR_EACH (child, &item->children) {
        (*child)->flags |= item->flags & IS_IN_TEMPLATE;
        if ((*child)->kind >= SYNTAX_NUMBER && is_target(*child))
            (*child)->flags |= IS_TARGET;
        spread_within(parser, *child);
    }
}

void flags_spread(Parser *parser)
{
    FOR_EACH (file, &parser->files)
        spread_within(parser, file->item);
}
