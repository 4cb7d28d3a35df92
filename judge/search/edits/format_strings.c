#include "search/edits/format_strings.h"

static void find_conversions(const SyntaxTree *tree, Format *format)
{
    const SyntaxNode *literal = format->literal, *argument = literal->next;
    Str text = tree_text(tree, literal->file, literal->bytes);

    for (size_t at = 0; at + 1 < text.length; at++) {
        if (text.data[at] != '%')
            continue;
        size_t end = at + 1;
        while (end < text.length && strchr("-+ #0123456789.lLhzI", text.data[end]))
            end++;
        if (end < text.length && strchr("diufeEgGxXocs", text.data[end])) {
            Bytes bytes = {literal->bytes.first + (int)at, literal->bytes.first + (int)end + 1};
            PUSH(&format->conversions, (Conversion){bytes, text.data[end], argument});
            argument = argument ? argument->next : NULL;
        }
        at += text.data[at + 1] == '%';
    }
}

Format format_of(const SyntaxTree *tree, const SyntaxNode *call)
{
    bool has_stream = node_is(call, SYNTAX_CALL, "fprintf fscanf sprintf sscanf");
    const SyntaxNode *literal = node_nth_child(call, PLACE_ARGUMENT, has_stream);
    Format format = {.is_read = strstr(call->name, "scanf")};

    if (tree->dialect == DIALECT_PYTHON ||
        !(has_stream || node_is(call, SYNTAX_CALL, "printf scanf")) || !literal ||
        literal->kind != SYNTAX_STRING || !(literal->flags & IS_WRITTEN))
        return format;
    format.literal = literal;
    find_conversions(tree, &format);
    return format;
}

void format_free(Format *format)
{
    free(format->conversions.items);
}

const SyntaxNode *conversion_subject(const Conversion *conversion)
{
    const SyntaxNode *subject = node_bare(conversion->argument);

    return node_is(subject, SYNTAX_UNARY, "&") ? node_bare(subject->first) : subject;
}
