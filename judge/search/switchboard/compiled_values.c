#include "search/switchboard/compiled_values.h"

#define TRUTH "gauntlet_bool"
#define LITERAL "gauntlet_literal"

static const struct {
    const char *name, *alias;
} NUMBERS[] = {
    {"char", "gauntlet_char"},
    {"signed char", "gauntlet_schar"},
    {"unsigned char", "gauntlet_uchar"},
    {"short", "gauntlet_short"},
    {"unsigned short", "gauntlet_ushort"},
    {"int", "gauntlet_int"},
    {"unsigned int", "gauntlet_uint"},
    {"long", "gauntlet_long"},
    {"unsigned long", "gauntlet_ulong"},
    {"long long", "gauntlet_llong"},
    {"unsigned long long", "gauntlet_ullong"},
#ifdef __SIZEOF_INT128__
    {"__int128", "gauntlet_huge"},
    {"unsigned __int128", "gauntlet_uhuge"},
#endif
    {"float", "gauntlet_float"},
    {"double", "gauntlet_double"},
    {"long double", "gauntlet_ldouble"},
};

void value_define_types(Dialect dialect, Buf *text)
{
    buf_printf(text, "typedef %s " TRUTH "; typedef const char *" LITERAL ";\n",
               dialect == DIALECT_C ? "_Bool" : "bool");
    for (size_t i = 0; i < COUNT(NUMBERS); i++)
        buf_printf(text, "typedef %s %s;\n", NUMBERS[i].name, NUMBERS[i].alias);
}

static const char *alias_of(ValueType type)
{
    for (size_t i = 0; i < COUNT(NUMBERS) && type_is_number(type); i++)
        if (!strcmp(NUMBERS[i].name, type.name))
            return NUMBERS[i].alias;
    return type.sort == SORT_TRUTH ? TRUTH : NULL;
}

bool value_is_own_type(const SyntaxNode *node, const char *type)
{
    return str_is(str(alias_of(node->type)), type);
}

/* With its own type written out, so that its value does not choose it. */
static bool is_declared_number(const SyntaxTree *tree, const SyntaxNode *declared)
{
    const SyntaxNode *type = node_child(declared, PLACE_TYPE);

    if (!type || !alias_of(declared->type) || declared->flags & IS_REFERENCE)
        return false;
    Str written = tree_text(tree, type->file, type->bytes);
    return !str_contains(written, "auto") && !str_contains(written, "decltype");
}

static bool returns_number(const SyntaxTree *tree, const SyntaxNode *function)
{
    if (!function || !is_declared_number(tree, function))
        return false;
    const SyntaxNode *type = node_child(function, PLACE_TYPE);
    Str after = tree_text(tree, type->file, (Bytes){type->bytes.first, function->bytes.end});
    for (size_t i = 0; i < after.length && !strchr("({", after.data[i]); i++)
        if (after.data[i] == '&')
            return false;
    return true;
}

static bool is_tested(const SyntaxNode *node)
{
    const SyntaxNode *parent = node->parent;

    if (node->place == PLACE_CONDITION)
        return parent->kind != SYNTAX_SWITCH;
    return (node_is(parent, SYNTAX_BINARY, "&& || and or") ||
            node_is(parent, SYNTAX_UNARY, "! not")) &&
           type_is_number(parent->type) && type_is_number(node->used_as);
}

static bool is_discarded(const SyntaxNode *node)
{
    const SyntaxNode *parent = node->parent;

    if (parent->kind == SYNTAX_EFFECT) /* The last in `({ ... })` is its value. */
        return parent->next || !parent->parent->parent ||
               parent->parent->parent->kind != SYNTAX_OTHER_EXPRESSION;
    if (node_is(parent, SYNTAX_BINARY, ","))
        return node->place == PLACE_LEFT || is_discarded(parent);
    return parent->kind == SYNTAX_FOR && (node->place == PLACE_START || node->place == PLACE_STEP);
}

const char *value_imposed_type(const SyntaxTree *tree, const SyntaxNode *node)
{
    const SyntaxNode *parent = node->parent;

    if (node->kind == SYNTAX_LIST)
        return NULL;
    if (is_discarded(node))
        return "void";
    if (is_tested(node))
        return TRUTH;
    if (node->place == PLACE_INDEX && type_is_number(node->type)) {
        const SyntaxNode *object = node_child(parent, PLACE_OBJECT);
        if (object && object->type.sort == SORT_ARRAY)
            return "gauntlet_long";
        return object && object->type.sort != SORT_UNKNOWN && !(node->flags & IS_TARGET)
                   ? alias_of(node->used_as)
                   : NULL;
    }
    if (node->place == PLACE_RIGHT && node_is(parent, SYNTAX_ASSIGN, "="))
        return alias_of(parent->first->type);
    if (node->place == PLACE_VALUE && parent->kind == SYNTAX_VARIABLE)
        return is_declared_number(tree, parent) ? alias_of(parent->type) : NULL;
    if (parent->kind == SYNTAX_RETURN && returns_number(tree, node_function(node)))
        return alias_of(node_function(node)->type);
    return NULL;
}

static bool is_comparison(const SyntaxNode *node)
{
    return node_is(node, SYNTAX_BINARY, "< <= > >= == !=");
}

/* Whether it may name an object, of which a cast would make a copy. */
static bool may_be_object(const SyntaxNode *node)
{
    node = node_bare(node);
    if (node->kind == SYNTAX_UNARY)
        return !node_is(node, SYNTAX_UNARY, "- + ~ ! not");
    if (node->kind == SYNTAX_BINARY)
        return node_is(node, SYNTAX_BINARY, ",");
    return node->kind > SYNTAX_TRUTH && node->kind != SYNTAX_CAST;
}

/* Whether its place is known to take the value, and to keep no reference. */
static bool is_read_at_once(const SyntaxNode *node)
{
    while (node->parent->kind == SYNTAX_BRACKETS || node->parent->kind == SYNTAX_EXPANSION)
        node = node->parent;
    const SyntaxNode *parent = node->parent;

    switch (parent->kind) {
    case SYNTAX_BINARY:
        return !node_is(parent, SYNTAX_BINARY, ",") &&
               (parent->type.sort != SORT_UNKNOWN || !node_is(parent, SYNTAX_BINARY, ">>"));
    case SYNTAX_ASSIGN:
        return node->place == PLACE_RIGHT;
    case SYNTAX_CALL:
        return parent->type.sort != SORT_UNKNOWN &&
               !node_is(parent, SYNTAX_CALL, "minmax cref tie");
    case SYNTAX_VARIABLE:
        return !(parent->flags & IS_REFERENCE);
    case SYNTAX_CAST:
    case SYNTAX_LIST:
    case SYNTAX_INDEX:
    case SYNTAX_SWITCH:
        return true;
    default:
        return false;
    }
}

/* In braces a constant may be narrowed, and in a call 0 may be a pointer. */
static const char *constant_type(const SyntaxNode *node)
{
    if (node->parent->kind == SYNTAX_LIST)
        return alias_of(node->used_as);
    return node->used_as.sort == SORT_ARRAY ? NULL : alias_of(node->type);
}

const char *value_kept_type(const SyntaxNode *node, bool is_retyped)
{
    const SyntaxNode *parent = node->parent;

    if (node->kind == SYNTAX_LIST || node->flags & IS_TARGET)
        return NULL;
    if (node->kind == SYNTAX_STRING)
        return !is_retyped && node->place == PLACE_RIGHT && parent->type.sort == SORT_STREAM
                   ? LITERAL
                   : NULL;
    if (may_be_object(node) && !is_read_at_once(node))
        return NULL;
    if (!is_retyped)
        return constant_type(node);
    bool is_converted = strcmp(node->type.name, node->used_as.name) != 0 &&
                        parent->kind != SYNTAX_BINARY && parent->kind != SYNTAX_CHOICE;
    return is_converted || is_comparison(parent) ? alias_of(node->used_as) : NULL;
}
