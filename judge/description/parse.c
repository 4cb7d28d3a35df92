#include "description/parse.h"

#include "description/big/big_bounds.h"
#include "description/big/big_exactness.h"
#include "description/big/big_rules.h"
#include "description/bounds.h"
#include "description/expression.h"
#include "description/ranges.h"
#include "description/rules/properties.h"
#include "description/syntax/ellipses.h"
#include "description/syntax/idioms.h"
#include "description/syntax/kinds.h"
#include "description/syntax/parse_expression.h"
#include "description/syntax/parse_layout.h"
#include "description/syntax/parse_multiset.h"
#include "description/syntax/settle_multisets.h"
#include "description/syntax/spellings.h"
#include "description/syntax/steps.h"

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
        if (!idioms_rewrite(description, &typed, *rule, plain, err))
            return false;
    return true;
}

static bool may_be_position(Ranges *ranges, const Expression *position, int scope)
{
    Interval range = range_of(ranges, position);

    return position->is_positional ||
           (range.high >= 1 &&
            range.low <= range_of(ranges, ranges->description->scopes[scope].count).high);
}

/* An element or a cell in the value that no input has, or NULL. */
static const Expression *find_absent_element(Ranges *ranges, const Expression *value)
{
    const Description *description = ranges->description;

    if (!value || !value->variables)
        return NULL;
    if (value->op == OP_ELEMENT) {
        int scope = description->variables[value->variable].scope;
        if (!may_be_position(ranges, value->a, scope) ||
            (value->b && !may_be_position(ranges, value->b, description->scopes[scope].parent)))
            return value;
    }
    const Expression *absent = find_absent_element(ranges, value->a);
    return absent ? absent : find_absent_element(ranges, value->b);
}

/* A rule about an element that is not there holds, so with n <= 5 one about a[6] says nothing. */
static bool require_elements(const Description *description, Error *err)
{
    Interval values[MOST_VARIABLES];
    Ranges ranges = {description, values, .active = NONE};

    for (int i = 0; i < description->variable_count; i++)
        values[i] = description->variables[i].range;
    FOR_EACH (rule, &description->rules) {
        const Expression *absent =
            rule->is_implied ? NULL : find_absent_element(&ranges, rule->test);
        if (absent)
            return description_error(description, rule->place, err,
                                     "%s never has this %s, by the rules about its size; change "
                                     "the position or those rules",
                                     description->variables[absent->variable].name,
                                     absent->b ? "cell" : "element");
    }
    return true;
}

static bool parse(Description *description, DescriptionText source, const DescriptionText *more,
                  Error *err)
{
    Arena *arena = description->arena;
    TokenLines lines = {0}, rules = {0}, added = {0}, plain = {0};
    size_t where = 0;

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
           bounds_settle(description, err) && big_require_exactness(description, err) &&
           /* A subtask's rules may well leave an element out. */
           (more || require_elements(description, err));
}

bool description_parse(DescriptionText source, const DescriptionText *more, Arena *arena,
                       const Description **result, Error *err)
{
    Description *description = arena_allocate(arena, 1, sizeof *description);

    *result = description;
    description->arena = arena;
    return parse(description, source, more, err);
}

bool description_parse_draft(DescriptionText source, Arena *arena, const Description **result,
                             Error *err)
{
    Description *description = arena_allocate(arena, 1, sizeof *description);

    *result = description;
    description->arena = arena;
    description->is_draft = true;
    return parse(description, source, NULL, err);
}
