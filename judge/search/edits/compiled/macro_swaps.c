#include "search/edits/compiled/macro_swaps.h"

static int count_parameters(const SyntaxNode *macro)
{
    int count = 0;

    FOR_EACH_BELOW (child, macro)
        count += child->place == PLACE_PARAMETER;
    return count;
}

static bool makes_loop(const SyntaxTree *tree, const SyntaxNode *macro)
{
    const SyntaxNode *body = node_child(macro, PLACE_BODY);
    Str text = body ? tree_text(tree, body->file, body->bytes) : str("");

    return str_take_prefix(&text, "for") && text.length && !is_word_letter(text.data[0]);
}

/* Two loops, or two whose names differ by a letter or two at one end, as `all` and `rall` do. */
static bool are_alike(const SyntaxTree *tree, const SyntaxNode *macro, const SyntaxNode *other)
{
    enum { MOST_LETTERS_APART = 2 };
    size_t length = strlen(macro->name), other_length = strlen(other->name);

    if (count_parameters(macro) != count_parameters(other))
        return false;
    if (makes_loop(tree, macro) || makes_loop(tree, other))
        return makes_loop(tree, macro) && makes_loop(tree, other);
    return MAX(length, other_length) - MIN(length, other_length) <= MOST_LETTERS_APART &&
           MIN(length, other_length) > MOST_LETTERS_APART &&
           (strstr(macro->name, other->name) || strstr(other->name, macro->name));
}

/* The innermost statement of the code that has the use in it; or NULL. */
static const SyntaxNode *statement_around(const SyntaxNode *file, const MacroUse *use)
{
    const SyntaxNode *found = NULL;

    FOR_EACH_WITHIN (node, file)
        if (node_is_statement(node) && !(node->flags & (IS_IN_DEFINITION | IS_REPEATED)) &&
            bytes_hold(node->bytes, use->bytes) &&
            !(found && found->bytes.first == use->bytes.first))
            found = node;
    return found;
}

void propose_macro_swaps(Proposer *proposer, const SyntaxNode *node)
{
    const SyntaxTree *tree = proposer->tree;

    FOR_EACH (use, &tree->macro_uses) {
        if (node->kind != SYNTAX_FILE)
            return;
        const SyntaxNode *statement = use->file == node->file ? statement_around(node, use) : NULL;
        if (!statement || statement->flags & IS_UNUSED)
            continue;
        FOR_EACH (other, &tree->nodes)
            if (other->kind == SYNTAX_MACRO &&
                (other->file != use->file || other->line < use->line) &&
                are_alike(tree, use->definition, other))
                propose(proposer, (EditSort){.cost = COST_PLAIN}, statement, use->mark, "%s",
                        other->name);
    }
}
