#include "search/switchboard/compiled_statements.h"

#include "run/toolchain/scan.h"

bool text_has_directive(Str text)
{
    for (Str line; str_split(&text, '\n', &line);)
        if (str_take_prefix((Str[]){str_trim(line)}, "#"))
            return true;
    return false;
}

bool text_is_statements(const char *text)
{
    AUTO(Text) code = scan_code_only(str(text), "//");
    Str trimmed = str_trim(str(code));
    int depth = 0;

    for (const char *at = code; *at && depth >= 0; at++)
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
    if (!trimmed.length)
        return true;
    size_t word = strspn(trimmed.data, LETTERS DIGITS "_");
    Str head = str_head(trimmed, word), rest = str_trim(str_skip(trimmed, word));
    bool has_two_words = word && rest.length && is_word_letter(rest.data[0]) &&
                         !str_is(head, "return") && !str_is(head, "do");
    return !depth && !has_two_words && !str_is(head, "else") &&
           strchr(";}", trimmed.data[trimmed.length - 1]);
}

bool statement_declares(const SyntaxTree *tree, const SyntaxNode *statement)
{
    Str text = tree_text(tree, statement->file, statement->bytes);

    if (statement->kind == SYNTAX_OTHER_STATEMENT)
        return !str_take_prefix(&text, "goto") && !str_take_prefix(&text, "try");
    return statement->kind == SYNTAX_DECLARATION || !node_is_statement(statement);
}

bool statements_have_label(const SyntaxNode *first, const SyntaxNode *last)
{
    for (const SyntaxNode *node = first; node < last->after; node++) {
        const SyntaxNode *owner = node;
        while (node->kind == SYNTAX_CASE && owner >= first && owner->kind != SYNTAX_SWITCH)
            owner = owner->parent;
        if (owner < first)
            return true;
    }
    return false;
}

bool statement_spills(const SyntaxNode *statement)
{
    for (const SyntaxNode *node = statement; node && !(node->flags & IS_WRITTEN);
         node = node->parent) {
        if (node->next)
            return node->next->flags & IS_IN_DEFINITION
                       ? node != statement
                       : node->next->bytes.first < statement->bytes.end;
        if (node->parent && node->parent->kind == SYNTAX_BLOCK)
            return node->parent->bytes.end <= statement->bytes.end;
    }
    return false;
}

bool block_has_own_end(const SyntaxTree *tree, const SyntaxNode *node)
{
    return node->kind == SYNTAX_BLOCK && node->bytes.first < node->bytes.end &&
           str_is(tree_text(tree, node->file, (Bytes){node->bytes.end - 1, node->bytes.end}), "}");
}

bool block_has_text_of(const SyntaxNode *block, const SyntaxNode *statement)
{
    return !((block->flags ^ statement->flags) & (IS_IN_DEFINITION | IS_IN_ARGUMENT)) &&
           block->file == statement->file && bytes_hold(block->bytes, statement->bytes);
}

const SyntaxNode *block_around(const SyntaxTree *tree, const SyntaxNode *node, Bytes bytes)
{
    const SyntaxNode *block = NULL;

    while (node->parent && !(node->kind == SYNTAX_BLOCK && node->bytes.first < bytes.first &&
                             bytes.end < node->bytes.end))
        node = node->parent;
    FOR_EACH_WITHIN (inner, node)
        if (inner->flags & IS_WRITTEN && block_has_own_end(tree, inner) &&
            inner->file == node->file && inner->bytes.first < bytes.first &&
            bytes.end < inner->bytes.end)
            block = inner;
    return block;
}
