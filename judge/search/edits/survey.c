#include "search/edits/survey.h"

#include "search/edits/shapes.h"

#include <strings.h>

/* A remainder by less is part of the puzzle, and not a way to keep a result small. */
enum { SMALLEST_MODULUS = 1000 };

bool source_mentions(const SyntaxTree *tree, const char *text)
{
    FOR_EACH (file, &tree->source->files)
        if (str_contains(buf_view(&file->text), text))
            return true;
    return false;
}

static bool is_divisor_of_remainder(const SyntaxNode *node)
{
    node = with_brackets(node);
    return node->place == PLACE_RIGHT && *node->parent->name == '%';
}

static bool is_used_as_collection(const SyntaxNode *use)
{
    const SyntaxNode *parent = use->parent, *value = node_child(parent, PLACE_RIGHT);

    if (node_is(parent, SYNTAX_ASSIGN, "=") && use->place == PLACE_LEFT && value)
        return value->type.sort == SORT_CONTAINER || value->type.sort == SORT_TEXT;
    return use->place == PLACE_OBJECT ||
           (use->place == PLACE_VALUE &&
            (parent->kind == SYNTAX_EACH || parent->kind == SYNTAX_GENERATOR)) ||
           (use == value && (!strcmp(parent->name, "in") || !strcmp(parent->name, "not in"))) ||
           node_is(parent, SYNTAX_UNARY, "*") ||
           node_is(parent, SYNTAX_CALL, "len sum sorted reversed enumerate zip set list join");
}

static void note_use(Usage *usage, const SyntaxNode *use)
{
    const SyntaxNode *indexed = use, *user = with_brackets(use)->parent;
    int depth = 0;

    for (; indexed->place == PLACE_OBJECT && indexed->parent->kind == SYNTAX_INDEX; depth++)
        indexed = indexed->parent;
    if (depth > usage->depth) {
        usage->depth = depth;
        usage->element = indexed->type;
    }
    usage->is_called |= use->place == PLACE_CALLEE;
    usage->is_collection |= use->place != PLACE_CALLEE && is_used_as_collection(use);
    usage->is_compared |= node_is(user, SYNTAX_BINARY, "< <= > >=") ||
                          node_is(user, SYNTAX_CALL, "min max chmin chmax");
    usage->is_modulus |= is_divisor_of_remainder(use);
    usage->changes += (use->flags & IS_TARGET) != 0;
}

static void note_constant(Survey *survey, const SyntaxTree *tree, const SyntaxNode *node)
{
    int64_t value, other;

    if (survey->constant_count == MOST_CONSTANTS || !literal_value(tree, node, &value) ||
        value <= 2 || is_in_type(node))
        return;
    for (int i = 0; i < survey->constant_count; i++)
        if (literal_value(tree, survey->constants[i], &other) && other == value)
            return;
    survey->constants[survey->constant_count++] = node;
}

/* What a variable is given where it is declared or first bound, or NULL. */
static const SyntaxNode *first_value(const SyntaxNode *declaration)
{
    if (declaration->kind == SYNTAX_NAME && declaration->place == PLACE_LEFT &&
        (!declaration->declaration || declaration->declaration == declaration))
        return declaration->next;
    return declaration->kind == SYNTAX_VARIABLE ? node_child(declaration, PLACE_VALUE) : NULL;
}

static bool is_modulus(const Survey *survey, const SyntaxTree *tree, const SyntaxNode *node)
{
    bool has_its_name = !strcasecmp(node->name, "mod") || !strcasecmp(node->name, "modulo");
    Usage usage = survey_usage(survey, tree, node);
    bool is_used = usage.is_modulus;
    long double value = 0;

    if (node->kind == SYNTAX_MACRO)
        return (has_its_name || is_used) && !node_child(node, PLACE_PARAMETER);
    if (first_value(node) && constant_value(tree, first_value(node), &value))
        return has_its_name || (is_used && value >= SMALLEST_MODULUS);
    /* The input may give it. */
    if (node->kind == SYNTAX_VARIABLE || node->declaration == node)
        return has_its_name || (is_used && usage.changes <= 1 && !is_counter(node));
    return node_is_expression(node) && !(node->flags & IS_IN_DEFINITION) &&
           node == with_brackets(node) && is_divisor_of_remainder(node) &&
           constant_value(tree, node, &value) && value >= SMALLEST_MODULUS;
}

static void note_modulus(Survey *survey, const SyntaxTree *tree, const SyntaxNode *node)
{
    if (survey->modulus_count == MOST_MODULI || !is_modulus(survey, tree, node))
        return;
    for (int i = 0; i < survey->modulus_count; i++)
        if (have_same_text(tree, survey->moduli[i], node))
            return;
    survey->moduli[survey->modulus_count++] = node;
}

static const char *library_of(const SyntaxTree *tree)
{
    static const char *const headers[] = {"stdc++.h>", "<iostream>", "<algorithm>", "<vector>"};

    for (size_t i = 0; i < COUNT(headers) && tree->dialect == DIALECT_CPP; i++)
        if (source_mentions(tree, headers[i]))
            return source_mentions(tree, "namespace std") ? "" : "std::";
    return tree->dialect == DIALECT_PYTHON ? "" : NULL;
}

Survey survey_take(const SyntaxTree *tree)
{
    Survey survey = {allocate(tree->nodes.count + 1, sizeof(Usage)), .library = library_of(tree)};
    int spacing = 0;

    FOR_EACH (node, &tree->nodes) {
        bool names = node->kind == SYNTAX_NAME || node->kind == SYNTAX_EXPANSION;
        if (names && node->declaration)
            note_use(&survey.usages[node->declaration - tree->nodes.items], node);
        if (node->flags & IS_UNUSED)
            continue;
        if (has_mark(node) && node_is(node, SYNTAX_BINARY, "+ - * / // % " COMPARISONS) &&
            node->first)
            spacing += node->first->bytes.end < node->mark.first ? 1 : -1;
        note_constant(&survey, tree, node);
    }
    FOR_EACH (node, &tree->nodes)
        note_modulus(&survey, tree, node);
    survey.is_spaced = spacing >= 0;
    return survey;
}

Usage survey_usage(const Survey *survey, const SyntaxTree *tree, const SyntaxNode *declaration)
{
    return declaration ? survey->usages[declaration - tree->nodes.items] : (Usage){0};
}

void survey_free(Survey *survey)
{
    free(survey->usages);
    *survey = (Survey){0};
}
