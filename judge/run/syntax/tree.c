#include "run/syntax/tree.h"

void tree_free(SyntaxTree *tree)
{
    free(tree->nodes.items);
    free(tree->macro_uses.items);
    arena_free(&tree->arena);
    *tree = (SyntaxTree){0};
}

Str tree_text(const SyntaxTree *tree, int file, Bytes bytes)
{
    Str text = buf_view(&tree->source->files.items[file].text);

    return str_skip(str_head(text, (size_t)bytes.end), (size_t)bytes.first);
}

int tree_line_at(const SyntaxTree *tree, int file, int byte)
{
    Str before = tree_text(tree, file, (Bytes){0, byte});
    int line = 1;

    for (size_t i = 0; i < before.length; i++)
        line += before.data[i] == '\n';
    return line;
}

bool node_is(const SyntaxNode *node, SyntaxKind kind, const char *words)
{
    if (!node || node->kind != kind)
        return false;
    for (Str rest = str(words), word; str_token(&rest, &word);)
        if (str_is(word, node->name))
            return true;
    return false;
}

const SyntaxNode *node_nth_child(const SyntaxNode *node, SyntaxPlace place, int number)
{
    for (const SyntaxNode *child = node ? node->first : NULL; child; child = child->next)
        if (child->place == place && !number--)
            return child;
    return NULL;
}

const SyntaxNode *node_child(const SyntaxNode *node, SyntaxPlace place)
{
    return node_nth_child(node, place, 0);
}

const SyntaxNode *node_bare(const SyntaxNode *node)
{
    while (node && node->first && (node->kind == SYNTAX_BRACKETS || node->kind == SYNTAX_EXPANSION))
        node = node->first;
    return node;
}

const SyntaxNode *node_statement(const SyntaxNode *node)
{
    while (node && !node_is_statement(node))
        node = node->parent;
    return node;
}

static bool is_function(const SyntaxNode *node)
{
    return node->kind == SYNTAX_FUNCTION || node->kind == SYNTAX_LAMBDA;
}

const SyntaxNode *node_function(const SyntaxNode *node)
{
    while (node && !is_function(node))
        node = node->parent;
    return node;
}

const SyntaxNode *node_loop(const SyntaxNode *node)
{
    for (; node && !is_function(node); node = node->parent)
        if (node_is_loop(node))
            return node;
    return NULL;
}
