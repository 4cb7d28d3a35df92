#include "description/parse.h"

#include "description/big_bounds.h"
#include "description/big_exactness.h"
#include "description/big_rules.h"
#include "description/bounds.h"
#include "description/ellipses.h"
#include "description/expression.h"
#include "description/idioms.h"
#include "description/kinds.h"
#include "description/parse_expression.h"
#include "description/parse_layout.h"
#include "description/parse_multiset.h"
#include "description/properties.h"
#include "description/settle_multisets.h"
#include "description/spellings.h"
#include "description/steps.h"

static bool parse_rules(Description *description, const TokenLine *first, const TokenLine *end,
                        Error *err)
{
    TokenLines comparisons = {0};

    for (const TokenLine *line = first; line < end; line++)
        if (!mentions_multiset(description, line->tokens) && !is_declaration(line->tokens) &&
            !is_property(line->tokens))
            ARENA_PUSH(description->arena, &comparisons, *line);
    if (!big_declare(description, &comparisons, err))
        return false;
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

static bool read_lines(Description *description, DescriptionText source, bool is_in_rules,
                       TokenLines *lines, Error *err)
{
    if (strlen(source.text) > DESCRIPTION_MOST_BYTES)
        return description_error(description, source.start, err,
                                 "a description may have at most 64 KiB");
    AUTO(Text) fed = text_replace(source.text, "\r\n", "\n");
    char *text = arena_keep(description->arena, text_replace(fed, "\r", "\n"));
    spelling_blank_looks(text);
    return tokens_read(description, text, source.start, is_in_rules, lines, err);
}

/* Gives the description its layout, and `plain` the rules as the parsers take them. */
static bool read_as_typed(Description *description, TokenLines layout, TokenLines lines,
                          const TokenLines *added, TokenLines *plain, Error *err)
{
    Declarations declarations = {0};
    RuleLines typed = {0};

    if (!ellipses_expand(description, &layout, &lines, err) ||
        !multisets_declare(description, layout.items, layout.count, err))
        return false;
    size_t first_added = lines.count;
    FOR_EACH (line, added)
        ARENA_PUSH(description->arena, &lines, *line);
    if (!rule_lines_read(description, &layout, &lines, first_added, &typed, err) ||
        !kinds_find(description, &layout, &typed, &declarations, err) ||
        !parse_layout(description, layout.items, layout.count, &declarations, err))
        return false;
    FOR_EACH (rule, &typed)
        if (!idioms_rewrite(description, *rule, plain, err))
            return false;
    return true;
}

bool description_parse(DescriptionText source, const DescriptionText *more, Arena *arena,
                       const Description **result, Error *err)
{
    Description *description = arena_allocate(arena, 1, sizeof *description);
    TokenLines lines = {0}, rules = {0}, added = {0}, plain = {0};
    size_t where = 0;

    *result = description;
    description->arena = arena;
    description->file = arena_keep(arena, text_copy(source.file));
    description->text = arena_keep(arena, text_copy(source.text));
    description->start = source.start;
    description->scopes[description->scope_count++] = (Scope){
        SCOPE_ROOT, NONE, .count = expression_number(description, 1, 0), .below = BIT(ROOT)};
    if (!read_lines(description, source, false, &lines, err))
        return false;
    while (where < lines.count && !tokens_are_where(lines.items[where].tokens))
        where++;
    if (!where)
        return description_error(description, source.start, err,
                                 "a description starts with the input's layout, such as `n; a[n]`, "
                                 "then a line `where`, then the rules");
    for (size_t i = where + 1; i < lines.count; i++)
        ARENA_PUSH(arena, &rules, lines.items[i]);
    lines.count = where;
    return (!more || read_lines(description, *more, true, &added, err)) &&
           read_as_typed(description, lines, rules, &added, &plain, err) &&
           parse_rules(description, plain.items, plain.items + plain.count, err) &&
           big_take_rules(description, err) && multisets_settle(description, err) &&
           bounds_settle(description, err) && big_require_exactness(description, err);
}
