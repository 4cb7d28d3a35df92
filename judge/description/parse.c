#include "description/parse.h"

#include "description/bounds.h"
#include "description/parse_expression.h"
#include "description/parse_layout.h"
#include "description/parse_multiset.h"
#include "description/properties.h"
#include "description/steps.h"

static bool is_where(Phrase tokens)
{
    return tokens_take(&tokens, "where") && (tokens_take(&tokens, ":"), tokens.at == tokens.end);
}

static bool parse_rules(Description *description, const TokenLine *first, const TokenLine *end,
                        Error *err)
{
    for (const TokenLine *line = first; line < end; line++)
        if (mentions_multiset(description, line->tokens)
                ? !step_rule_read(description, line->tokens, err)
                : !is_declaration(line->tokens) && !is_property(line->tokens) &&
                      !parse_condition(description, line->tokens, NONE, &description->rules, err))
            return false;
    bounds_find(description);
    for (const TokenLine *line = first; line < end; line++)
        if (is_property(line->tokens) && !mentions_multiset(description, line->tokens) &&
            !property_read(description, line->tokens, err))
            return false;
    return true;
}

static bool read_lines(Description *description, DescriptionText source, TokenLines *lines,
                       Error *err)
{
    if (strlen(source.text) > DESCRIPTION_MOST_BYTES)
        return description_error(description, source.start, err,
                                 "a description may have at most 64 KiB");
    AUTO(Text) fed = text_replace(source.text, "\r\n", "\n");
    return tokens_read(description, arena_keep(description->arena, text_replace(fed, "\r", "\n")),
                       source.start, lines, err);
}

bool description_parse(DescriptionText source, const DescriptionText *more, Arena *arena,
                       const Description **result, Error *err)
{
    Description *description = arena_allocate(arena, 1, sizeof *description);
    Declarations declarations = {0};
    TokenLines lines = {0};
    size_t where = 0;

    *result = description;
    description->arena = arena;
    description->file = arena_keep(arena, text_copy(source.file));
    description->text = arena_keep(arena, text_copy(source.text));
    description->start = source.start;
    if (!read_lines(description, source, &lines, err))
        return false;
    while (where < lines.count && !is_where(lines.items[where].tokens))
        where++;
    if (!where)
        return description_error(description, source.start, err,
                                 "a description starts with the input's layout, such as `n; a[n]`, "
                                 "then a line `where`, then the rules");
    if (!multisets_declare(description, lines.items, where, err))
        return false;
    size_t first_rule = where + (where < lines.count);
    if (more && !read_lines(description, *more, &lines, err))
        return false;
    for (TokenLine *line = lines.items + first_rule; line < lines.items + lines.count; line++) {
        Phrase *tokens = &line->tokens;
        /* A statement's punctuation. */
        tokens->end -= tokens->end - tokens->at > 1 &&
                       (token_says(tokens->end - 1, ".") || token_says(tokens->end - 1, ","));
        if (token_says(tokens->at, "(") &&
            tokens_find((Phrase){tokens->at + 1, tokens->end}, ")") + 1 == tokens->end)
            *tokens = (Phrase){tokens->at + 1, tokens->end - 1};
        if (is_declaration(*tokens) && !mentions_multiset(description, *tokens) &&
            !declaration_read(description, *tokens, &declarations, err))
            return false;
    }
    return parse_layout(description, lines.items, where, &declarations, err) &&
           parse_rules(description, lines.items + first_rule, lines.items + lines.count, err) &&
           multisets_settle(description, err) && bounds_settle(description, err);
}
