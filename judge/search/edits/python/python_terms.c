#include "search/edits/python/python_terms.h"

const SyntaxNode *python_argument(const SyntaxNode *call, int number)
{
    const SyntaxNode *argument = node_nth_child(call, PLACE_ARGUMENT, number);

    return argument && argument->kind != SYNTAX_KEYWORD ? argument : NULL;
}

int python_argument_count(const SyntaxNode *call)
{
    int count = 0;

    FOR_EACH_BELOW (child, call)
        count += child->place == PLACE_ARGUMENT && child->kind != SYNTAX_KEYWORD;
    return count;
}

const SyntaxNode *python_keyword(const SyntaxNode *call, const char *name)
{
    FOR_EACH_BELOW (child, call)
        if (node_is(child, SYNTAX_KEYWORD, name))
            return child;
    return NULL;
}

const SyntaxNode *python_receiver(const SyntaxNode *call)
{
    const SyntaxNode *callee = node_child(call, PLACE_CALLEE);

    return callee && callee->kind == SYNTAX_MEMBER ? callee->first : NULL;
}

bool python_type_is(const SyntaxNode *node, const char *words)
{
    const char *name = *node->type.name ? node->type.name : "?";

    for (Str rest = str(words), word; str_token(&rest, &word);)
        if (str_equal(word, (Str){name, strcspn(name, "[")}))
            return true;
    return false;
}

bool python_is_comparison(const SyntaxNode *node)
{
    return node->kind == SYNTAX_BINARY &&
           operator_binding(DIALECT_PYTHON, node->name) == operator_binding(DIALECT_PYTHON, "<");
}

bool python_is_value(const SyntaxNode *node)
{
    if (!node_is_expression(node) || node->flags & IS_TARGET || node->place == PLACE_CALLEE ||
        node->kind == SYNTAX_KEYWORD || node->kind == SYNTAX_SLICE || node->kind == SYNTAX_ASSIGN ||
        node->kind == SYNTAX_OTHER_EXPRESSION)
        return false;
    if (node->kind == SYNTAX_NAME && !node->declaration)
        return false;
    return !python_is_comparison(node) || !python_is_comparison(node->parent);
}

const SyntaxNode *python_print_of(const SyntaxNode *statement)
{
    const SyntaxNode *value = statement->kind == SYNTAX_EFFECT ? statement->first : NULL;

    return node_is(value, SYNTAX_CALL, "print") ? value : NULL;
}

bool python_text_is(Proposer *proposer, const SyntaxNode *node, const char *text)
{
    return node && str_is(tree_text(proposer->tree, node->file, node->bytes), text);
}

const SyntaxNode *python_top_statement(const SyntaxNode *node)
{
    while (node->parent && node->parent->parent)
        node = node->parent;
    return node;
}

/* Whether one of the file's statements before the node is an import that matches. */
static bool imports(Proposer *proposer, const SyntaxNode *node, const char *pattern)
{
    const SyntaxNode *top = python_top_statement(node);

    for (const SyntaxNode *before = top->parent->first; before != top; before = before->next)
        if (node_is(before, SYNTAX_OTHER_STATEMENT, "import") &&
            text_matches(proposer_text(proposer, before), pattern))
            return true;
    return false;
}

void propose_library_call(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                          const char *module, const char *function, const char *arguments)
{
    AUTO(Text) by_itself =
        text_format("^from %s import( ?\\*|.*[ ,(]%s *([,)]|$))", module, function);
    AUTO(Text) whole = text_format("^import(.*,| ) *%s *(,|$)", module);
    const SyntaxNode *top = python_top_statement(node);

    if (imports(proposer, node, by_itself)) {
        propose(proposer, sort, node, node->bytes, "%s(%s)", function, arguments);
        return;
    }
    const char *call = proposer_format(proposer, "%s.%s(%s)", module, function, arguments);
    const char *import =
        proposer_format(proposer, "import %s%s", module, proposer_line_end(proposer, node));
    const Splice splices[] = {{node->bytes, call, 0},
                              {{top->bytes.first, top->bytes.first}, import, 0}};
    propose_splices(proposer, sort, node, splices, imports(proposer, node, whole) ? 1 : 2);
}

void propose_inner(Proposer *proposer, EditSort sort, const SyntaxNode *node,
                   const SyntaxNode *inner)
{
    /* One that shared a call's brackets needs its own. */
    if (node_is(inner, SYNTAX_GENERATOR, "generator") &&
        last_child(inner)->bytes.end == inner->bytes.end)
        propose_expression(proposer, sort, node, NULL, "(%s)", proposer_text(proposer, inner));
    else
        propose_part(proposer, sort, node, inner);
}

void propose_last_argument(Proposer *proposer, EditSort sort, const SyntaxNode *call,
                           const char *argument)
{
    const SyntaxNode *last = last_child(call);
    int at = last->place == PLACE_CALLEE ? call->bytes.end - 1 : last->bytes.end;

    if (node_is(last, SYNTAX_GENERATOR, "generator"))
        propose(proposer, sort, call, last->bytes, "(%s), %s", proposer_text(proposer, last),
                argument);
    else
        propose(proposer, sort, call, (Bytes){at, at}, "%s%s",
                last->place == PLACE_CALLEE ? "" : ", ", argument);
}

void propose_without_argument(Proposer *proposer, EditSort sort, const SyntaxNode *argument)
{
    const SyntaxNode *before = node_before(argument);
    Bytes bytes = argument->bytes;

    if (argument->next)
        bytes.end = argument->next->bytes.first;
    else if (before && before->place == argument->place)
        bytes.first = before->bytes.end;
    else
        bytes.end = argument->parent->bytes.end - 1;
    propose(proposer, sort, argument->parent, bytes, "%s", "");
}
