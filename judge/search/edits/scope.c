#include "search/edits/scope.h"

#include "search/edits/shapes.h"

/* In nodes. A use that is further away says nothing about relevance. */
enum { FURTHEST_USE = 600 };

const Variable *scope_find(const Scope *scope, const char *name)
{
    FOR_EACH (variable, scope)
        if (variable->name[0] == name[0] && !strcmp(variable->name, name))
            return variable;
    return NULL;
}

/* Inner ones are added first, and hide the rest. */
static void add(Scope *scope, const SyntaxNode *declaration, ValueType type)
{
    bool is_constant = declaration->flags & IS_CONSTANT || declaration->kind == SYNTAX_MACRO;

    if (*declaration->name && !scope_find(scope, declaration->name))
        PUSH(scope, (Variable){declaration->name, type, declaration, is_constant, NEAR_PROGRAM,
                               INT32_MAX});
}

/* Whether a C++ lambda starts with `[&]`, `[=]`, `[&,` or `[=,`. */
static bool captures_all(const SyntaxTree *tree, const SyntaxNode *lambda)
{
    Str text = str_trim(str_skip(tree_text(tree, lambda->file, lambda->bytes), 1));

    if (!str_take_prefix(&text, "&") && !str_take_prefix(&text, "="))
        return false;
    text = str_trim(text);
    return str_take_prefix(&text, "]") || str_take_prefix(&text, ",");
}

/* `closed` is the innermost lambda, class or static method around the place that sees no local
 * variable of the code around it but those that it already names. */
static void add_declared(Scope *scope, const SyntaxNode *variable, const SyntaxNode *closed)
{
    if (variable->kind == SYNTAX_VARIABLE &&
        (!closed || variable->flags & IS_GLOBAL || is_named_within(closed, variable)))
        add(scope, variable, variable->type);
    FOR_EACH_BELOW (name, variable)
        if (variable->kind == SYNTAX_VARIABLE && name->place == PLACE_ITEM)
            add_declared(scope, name, closed);
}

/* Whether what the parent of `inner` declares before it is not to be named there: in a structured
 * binding's own value, in what a loop goes through, or in a parameter's default. */
static bool is_too_early(const SyntaxNode *inner)
{
    return inner->parent->kind == SYNTAX_VARIABLE || inner->place == PLACE_PARAMETER ||
           (inner->parent->kind == SYNTAX_EACH && inner->place == PLACE_VALUE);
}

static bool is_static_function(const SyntaxTree *tree, const SyntaxNode *node)
{
    return node->kind == SYNTAX_FUNCTION && node->mark.end &&
           str_contains(tree_text(tree, node->file, (Bytes){node->bytes.first, node->mark.first}),
                        "static ");
}

static void add_declared_in_c(const SyntaxTree *tree, const SyntaxNode *node, Scope *scope)
{
    const SyntaxNode *closed = NULL;

    for (const SyntaxNode *inner = node, *outer; (outer = inner->parent); inner = outer) {
        if (!closed && outer->kind == SYNTAX_CLASS && is_static_function(tree, inner))
            closed = inner;
        FOR_EACH_BELOW (child, outer) {
            if (is_too_early(inner) || (child->after > node && outer->kind != SYNTAX_CLASS))
                break;
            add_declared(scope, child, closed);
            if (child->kind == SYNTAX_DECLARATION)
                FOR_EACH_BELOW (variable, child)
                    add_declared(scope, variable, closed);
        }
        if (!closed && (outer->kind == SYNTAX_CLASS ||
                        (outer->kind == SYNTAX_LAMBDA && !captures_all(tree, outer))))
            closed = outer;
    }
}

static void add_macros(const SyntaxTree *tree, const SyntaxNode *node, Scope *scope)
{
    const SyntaxNode *first = node - MIN(node - tree->nodes.items, FURTHEST_USE);
    const SyntaxNode *end = tree->nodes.items + tree->nodes.count;

    for (const SyntaxNode *use = first; use < end && use - node < FURTHEST_USE; use++) {
        const SyntaxNode *macro = use->kind == SYNTAX_EXPANSION ? use->declaration : NULL;
        if (macro && type_is_number(use->type) && !node_child(macro, PLACE_PARAMETER) &&
            (macro->file != node->file || macro->bytes.end <= node->bytes.first))
            add(scope, macro, use->type);
    }
}

static bool is_python_scope(const SyntaxNode *node)
{
    return node->kind == SYNTAX_FILE || node->kind == SYNTAX_FUNCTION ||
           node->kind == SYNTAX_LAMBDA || node->kind == SYNTAX_CLASS ||
           node->kind == SYNTAX_GENERATOR;
}

static bool is_first_binding(const SyntaxNode *node)
{
    return node->kind == SYNTAX_VARIABLE ||
           (node->kind == SYNTAX_NAME &&
            (node->declaration ? node->declaration == node : node->flags & IS_TARGET));
}

/* Whether the binding has been made by the time that the node, of the same scope, is reached. */
static bool is_bound_before(const SyntaxNode *binding, const SyntaxNode *node)
{
    const SyntaxNode *binder = binding;

    while (binder->parent->kind == SYNTAX_LIST || binder->parent->kind == SYNTAX_BRACKETS)
        binder = binder->parent;
    if (binder->parent->kind == SYNTAX_ASSIGN)
        return binder->parent->after <= node;
    const SyntaxNode *values = binder->place == PLACE_TARGET ? binder->next : NULL;
    if (binder->parent->kind == SYNTAX_GENERATOR && node->bytes.first < binding->bytes.first)
        return node_holds(node_child(binder->parent, PLACE_ITEM), node);
    return (values ? values->after : binding->after) <= node;
}

static void add_bound_in_python(const SyntaxNode *node, Scope *scope)
{
    bool runs_later = false;

    for (const SyntaxNode *outer = node->parent; outer; outer = outer->parent) {
        if (!is_python_scope(outer) || (outer->kind == SYNTAX_CLASS && runs_later))
            continue;
        for (const SyntaxNode *inner = outer + 1; inner < outer->after;
             inner = is_python_scope(inner) ? inner->after : inner + 1)
            if (is_first_binding(inner) && (runs_later || is_bound_before(inner, node)))
                add(scope, inner, inner->type);
        runs_later |= outer->kind == SYNTAX_FUNCTION || outer->kind == SYNTAX_LAMBDA;
    }
}

static Nearness nearness_of(const SyntaxNode *use, const SyntaxNode *node)
{
    const SyntaxNode *statement = node_statement(node), *loop = node_loop(node);

    if (statement && node_holds(statement, use) && node_statement(use) == statement)
        return NEAR_STATEMENT;
    if (loop && node_holds(loop, use))
        return NEAR_LOOP;
    return node_function(use) == node_function(node) ? NEAR_FUNCTION : NEAR_PROGRAM;
}

static void weigh_uses(const SyntaxTree *tree, const SyntaxNode *node, Scope *scope)
{
    const SyntaxNode *first = node - MIN(node - tree->nodes.items, FURTHEST_USE);
    const SyntaxNode *end = tree->nodes.items + tree->nodes.count;

    for (const SyntaxNode *use = first; use < end && use - node < FURTHEST_USE; use++) {
        const SyntaxNode *declaration = use->declaration ? use->declaration : use;
        if (!*use->name || use->flags & IS_UNUSED)
            continue;
        FOR_EACH (variable, scope)
            if (variable->declaration == declaration) {
                Nearness nearness = nearness_of(use, node);
                variable->nearness = MIN(variable->nearness, nearness);
                variable->distance = MIN(variable->distance, abs((int)(use - node)));
            }
    }
}

static int relevance_order(const void *a, const void *b)
{
    const Variable *first = a, *second = b;

    if (first->nearness != second->nearness)
        return (int)first->nearness - (int)second->nearness;
    if (first->distance != second->distance)
        return first->distance - second->distance;
    return (int)(second->declaration - first->declaration);
}

Scope scope_at(const SyntaxTree *tree, const SyntaxNode *node)
{
    Scope scope = {0};

    if (node->flags & IS_IN_DEFINITION)
        return scope;
    if (tree->dialect == DIALECT_PYTHON) {
        add_bound_in_python(node, &scope);
    } else {
        add_declared_in_c(tree, node, &scope);
        add_macros(tree, node, &scope);
    }
    weigh_uses(tree, node, &scope);
    SORT(&scope, relevance_order);
    return scope;
}

void scope_free(Scope *scope)
{
    free(scope->items);
    *scope = (Scope){0};
}
