#include "description/syntax/parse_layout.h"

#include "description/expression.h"
#include "description/syntax/attached.h"
#include "description/syntax/parse_expression.h"
#include "description/syntax/sets.h"
#include "description/syntax/steps.h"
#include "description/syntax/subscripts.h"

typedef struct {
    Description *description;
    const Declarations *declarations;
    const TokenLine *next, *end;
    Error *err;
    StepTails tails;
} LayoutParser;

#define REFUSE(parser, place, ...) \
    description_error((parser)->description, place, (parser)->err, __VA_ARGS__)

static bool add_variable(LayoutParser *parser, Variable variable, int *index)
{
    Description *description = parser->description;

    if (description->variable_count == MOST_VARIABLES)
        return REFUSE(parser, variable.place,
                      "this is past the limit of %d names, in which a string counts twice",
                      MOST_VARIABLES);
    *index = description->variable_count++;
    description->variables[*index] = variable;
    description->scopes[variable.scope].variables |= BIT(*index);
    return true;
}

static bool refuse_multiset(LayoutParser *parser, Place place)
{
    return REFUSE(parser, place,
                  "a count or a block cannot depend on a multiset; a line can, as in `3 if size(S) "
                  "> 0` under `one of`");
}

static bool add_scope(LayoutParser *parser, Scope scope, int *index)
{
    Description *description = parser->description;

    if (scope.count->multisets)
        return refuse_multiset(parser, scope.place);
    if (!scope_within(description, scope.parent, scope.count->scope))
        return REFUSE(parser, scope.place,
                      "this uses a value from an array or a repetition that it is not inside; to "
                      "repeat several lines, start them on the line after `times:`");
    if (scope.count->decimals || scope.count->op == OP_HASH)
        return REFUSE(parser, scope.place, "a count is a whole number");
    for (*index = 1; *index < description->scope_count; ++*index) {
        const Scope *other = &description->scopes[*index];
        if (scope.kind == SCOPE_REPEAT && other->kind == SCOPE_REPEAT &&
            other->parent == scope.parent && expressions_equal(other->count, scope.count))
            return true;
    }
    scope.depth = description->scopes[scope.parent].depth + 1;
    if (*index == MOST_SCOPES || scope.depth > DEEPEST_LAYOUT)
        return REFUSE(parser, scope.place,
                      "this is past the limit of %d arrays and blocks, nested %d deep", MOST_SCOPES,
                      DEEPEST_LAYOUT);
    description->scopes[description->scope_count++] = scope;
    for (int outer = *index; outer != NONE; outer = description->scopes[outer].parent)
        description->scopes[outer].below |= BIT(*index);
    return true;
}

/* A number that is not printed, for a string's length or a count of rows. */
static bool add_hidden_count(LayoutParser *parser, Variable count, ScopeKind kind, int *variable,
                             int *scope)
{
    return add_variable(parser, count, variable) &&
           add_scope(parser,
                     (Scope){kind, count.scope,
                             .count = expression_value(parser->description, *variable),
                             .place = count.place},
                     scope);
}

static bool add_name(LayoutParser *parser, const InputToken *token, bool is_array, int scope,
                     int *index)
{
    Description *description = parser->description;
    Variable variable = {0};
    bool is_measured = false;

    for (int i = 0; i < description->variable_count; i++)
        if (!strcmp(description->variables[i].name, token->text))
            return REFUSE(
                parser, token->place,
                "the name %s is used already, on line %d; each value needs a name of its own",
                token->text, description->variables[i].place.line);
    FOR_EACH (declaration, parser->declarations)
        if (!strcmp(declaration->name, token->text)) {
            variable = declaration->variable;
            is_measured = declaration->is_measured && !is_array;
        }
    if (variable.kind != VARIABLE_LETTER && (is_measured || token->is_string) &&
        !set_to_letters(description, &variable) && token->is_string)
        return REFUSE(parser, token->place,
                      "these have no spaces between them, so %s is a string; add a rule such as "
                      "`%s in [a-z]` or `%s in [01]`, or put in the spaces",
                      token->text, token->text, token->text);
    variable.index_shift = token->index_shift;
    variable.row_shift = token->row_shift;
    variable.name = token->text;
    variable.scope = scope;
    variable.place = token->place;
    Variable length = {arena_keep(description->arena, text_format("len(%s)", token->text)),
                       VARIABLE_LENGTH, scope, .place = token->place};
    return (variable.kind != VARIABLE_LETTER ||
            add_hidden_count(parser, length, SCOPE_LETTERS, index, &variable.scope)) &&
           add_variable(parser, variable, index);
}

static bool resolve(const LayoutParser *parser, Phrase *tokens)
{
    return tokens->at == tokens->end ||
           subscripts_resolve(parser->description, tokens, NULL, parser->err);
}

static bool parse_field(LayoutParser *parser, Phrase *tokens, int scope, LineField *field)
{
    Description *description = parser->description;
    const InputToken *token = tokens->at++;
    Scope array = {SCOPE_REPEAT, scope, .place = token->place};

    if (token->kind != INPUT_NAME) { /* Such as 1, -1, ? or "ADD". */
        while (token->kind != INPUT_QUOTED && tokens->at < tokens->end && tokens->at->is_attached &&
               tokens->at->kind != INPUT_QUOTED &&
               (tokens->at->kind != INPUT_NAME || token->kind == INPUT_NUMBER))
            tokens->at++;
        field->literal = token->kind == INPUT_QUOTED
                             ? token->text
                             : arena_keep(description->arena,
                                          str_copy(tokens_text((Phrase){token, tokens->at})));
        return token->kind == INPUT_QUOTED || !strpbrk(field->literal, "<=>,:[]()") ||
               REFUSE(parser, token->place,
                      "\"%s\" is not expected in the layout, whose values are parted by spaces. "
                      "Rules come after a line `where`, and text goes in quotes. The forms are "
                      "`n m`, `a[n]`, `m times: u v` and `h\":\"m`",
                      field->literal);
    }
    if ((field->is_array = tokens_take(tokens, "["))) {
        Phrase count = {tokens->at, tokens_find(*tokens, "]")};
        if (count.end == tokens->end)
            return REFUSE(parser, token[1].place, "this has no closing ]");
        tokens->at = count.end + 1;
        if (token_says(tokens->at, "["))
            return REFUSE(parser, tokens->at->place,
                          "an array is one line; write a table as `n times: %s[m]`, and a list of "
                          "edges as `m times: u v`",
                          token->text);
        if (!resolve(parser, &count) ||
            !parse_expression(description, count, scope, &array.count, parser->err) ||
            !add_scope(parser, array, &scope))
            return false;
    }
    if (!add_name(parser, token, field->is_array, scope, &field->variable))
        return false;
    const Variable *variable = &description->variables[field->variable];
    return variable->kind != VARIABLE_LETTER || variable->members.items[0] != ' ' ||
           (!field->is_array && (tokens->at == tokens->end || tokens->at->is_attached)) ||
           REFUSE(parser, token->place,
                  "%s may hold spaces, so it takes the rest of its line and nothing can follow it",
                  token->text);
}

static bool parse_line(LayoutParser *parser, Phrase tokens, int scope, LayoutItem *line)
{
    while (tokens.at < tokens.end) {
        const InputToken *token = tokens.at;
        LineField field = {.is_attached = line->fields.count && token->is_attached};
        if (!parse_field(parser, &tokens, scope, &field))
            return false;
        if (field.is_attached && token->kind != INPUT_QUOTED && token[-1].kind != INPUT_QUOTED)
            return REFUSE(parser, token->place,
                          "a space is missing here; text that touches a value goes in quotes, as "
                          "in `a\"/\"b`, and a count in brackets, as in `a[n - 1]`");
        /* As in c""k, which only joins its neighbours. */
        if (!field.is_attached || !field.literal || *field.literal)
            ARENA_PUSH(parser->description->arena, &line->fields, field);
    }
    return attached_check_line(parser->description, line, parser->err);
}

static bool parse_item(LayoutParser *parser, TokenLine line, int scope, LayoutItem *parent);

/* The lines that are indented under the header. After a semicolon they need not be. */
static bool in_block(const LayoutParser *parser, const TokenLine *header, const TokenLine *first)
{
    bool is_flat =
        first < parser->end && first->follows_semicolon && first->indent <= header->indent;

    return parser->next < parser->end &&
           (is_flat ? parser->next->follows_semicolon : parser->next->indent > header->indent);
}

/* The header's tokens are those after its colon. */
static bool parse_body(LayoutParser *parser, TokenLine header, LayoutItem *item)
{
    if (header.tokens.at < header.tokens.end)
        return parse_item(parser, header, item->scope, item);
    for (const TokenLine *first = parser->next; in_block(parser, &header, first);)
        if (!parse_item(parser, *parser->next++, item->scope, item))
            return false;
    return item->items.count || REFUSE(parser, header.tokens.end->place,
                                       "expected a line after the colon, or an indented block");
}

static bool parse_choice(LayoutParser *parser, TokenLine header, int scope, LayoutItem *item)
{
    Description *description = parser->description;

    if (!add_variable(parser, (Variable){"one of", VARIABLE_CHOICE, scope, .place = item->place},
                      &item->variable))
        return false;
    Variable *choice = &description->variables[item->variable];
    for (const TokenLine *first = parser->next; in_block(parser, &header, first);) {
        TokenLine line = *parser->next++;
        LayoutItem branch = {ITEM_ROWS, .place = line.tokens.at->place};
        const Expression *is_chosen =
            expression_apply(description, OP_EQUAL, expression_value(description, item->variable),
                             expression_number(description, (Wide)choice->words.count, 0));
        if (!add_scope(parser,
                       (Scope){SCOPE_BRANCH, scope, .count = is_chosen, .place = branch.place},
                       &branch.scope) ||
            !parse_item(parser, line, branch.scope, &branch))
            return false;
        while (parser->next < parser->end && parser->next->indent > line.indent)
            if (!parse_item(parser, *parser->next++, branch.scope, &branch))
                return false;
        const char *literal = branch.items.items[0].fields.count
                                  ? branch.items.items[0].fields.items[0].literal
                                  : NULL;
        if (!literal || !*literal || strings_contain(&choice->words, literal))
            return REFUSE(
                parser, branch.place,
                "each line under `one of` starts with a literal of its own, such as 1 or \"ADD\"");
        ARENA_PUSH(description->arena, &choice->members, (int64_t)choice->words.count);
        ARENA_PUSH(description->arena, &choice->words, (char *)literal);
        ARENA_PUSH(description->arena, &item->items, branch);
    }
    if (!item->items.count || header.tokens.at < header.tokens.end)
        return REFUSE(parser, header.tokens.at->place,
                      "expected the alternatives, as indented lines of their own");
    return attached_check_choice(description, item, parser->err);
}

static bool parse_open_count(LayoutParser *parser, Phrase count, const InputToken *to, int scope,
                             LayoutItem *item)
{
    Description *description = parser->description;
    const Expression *bounds[2];
    const char *text =
        arena_keep(description->arena, text_format("%.*s times", STR_ARGS(tokens_text(count))));

    if (scope != ROOT)
        return REFUSE(parser, item->place,
                      "only an outermost repetition can last to the end of the input");
    if (!parse_expression(description, (Phrase){count.at, to}, scope, &bounds[0], parser->err) ||
        !parse_expression(description, (Phrase){to + 1, count.end}, scope, &bounds[1],
                          parser->err) ||
        !add_hidden_count(parser,
                          (Variable){"(repetitions)", VARIABLE_COUNT, scope, .place = item->place},
                          SCOPE_REPEAT, &item->variable, &item->scope))
        return false;
    if (bounds[0]->multisets || bounds[1]->multisets)
        return refuse_multiset(parser, item->place);
    const Expression *value = description->scopes[item->scope].count;
    ARENA_PUSH(description->arena, &description->rules,
               (Rule){expression_apply(description, OP_AT_MOST, bounds[0], value), text,
                      item->place, false});
    ARENA_PUSH(description->arena, &description->rules,
               (Rule){expression_apply(description, OP_AT_MOST, value, bounds[1]), text,
                      item->place, false});
    return true;
}

static bool parse_header(LayoutParser *parser, TokenLine line, const InputToken *colon, int scope,
                         LayoutItem *item)
{
    Phrase head = {line.tokens.at, colon}, count = {head.at, colon - (colon > head.at)};
    Scope rows = {SCOPE_REPEAT, scope, .place = item->place};
    const InputToken *to = tokens_find(count, "to");

    line.tokens.at = colon + 1;
    item->kind = ITEM_ROWS;
    if (tokens_take(&head, "one") && tokens_take(&head, "of")) {
        item->kind = ITEM_CHOICE;
        return parse_choice(parser, line, scope, item);
    }
    if (tokens_take(&head, "if")) {
        rows.kind = SCOPE_BRANCH;
        if (!resolve(parser, &head) ||
            !parse_test(parser->description, head, scope, &rows.count, parser->err))
            return false;
    } else if (!token_says(count.end, "times") && !token_says(count.end, "time")) {
        return REFUSE(
            parser, colon->place,
            "a colon ends `COUNT times`, `one of` or `if CONDITION`, as in `m times: u v`; "
            "a colon in the input is text, as in `h\":\"m`");
    } else if (to > count.at && to + 1 < count.end) {
        item->kind = ITEM_OPEN_ROWS;
        return parse_open_count(parser, count, to, scope, item) && parse_body(parser, line, item);
    } else if (!resolve(parser, &count) ||
               !parse_expression(parser->description, count, scope, &rows.count, parser->err)) {
        return false;
    }
    return add_scope(parser, rows, &item->scope) && parse_body(parser, line, item);
}

/* Only a line of literals, such as 0 0, may follow open rows. It ends them. */
static bool end_open_rows(LayoutParser *parser, LayoutItem *open, const LayoutItem *item)
{
    Buf text = {0};
    bool is_literal = item->kind == ITEM_LINE;

    FOR_EACH (field, &item->fields) {
        is_literal &= field->literal != NULL;
        buf_printf(&text, "%s%s", field == item->fields.items || field->is_attached ? "" : " ",
                   field->literal ? field->literal : "");
    }
    buf_push(&text, '\n');
    open->last_line = arena_keep(parser->description->arena, buf_take(&text));
    return is_literal || REFUSE(parser, item->place,
                                "the repetition on line %d lasts to the end of the input, so only "
                                "a line of literals can follow it",
                                open->place.line);
}

static bool parse_item(LayoutParser *parser, TokenLine line, int scope, LayoutItem *parent)
{
    Arena *arena = parser->description->arena;
    const InputToken *colon = tokens_find(line.tokens, ":"),
                     *times = tokens_find(line.tokens, "times");
    LayoutItem item = {ITEM_LINE, .place = line.tokens.at->place};

    if (colon == line.tokens.end && times > line.tokens.at && times < line.tokens.end)
        return REFUSE(parser, times->place, "expected a colon after `times`, as in `m times: u v`");
    if (colon < line.tokens.end && !parse_header(parser, line, colon, scope, &item))
        return false;
    const Phrase tail = {step_start(line.tokens), line.tokens.end};
    if (item.kind == ITEM_LINE &&
        (!parse_line(parser, (Phrase){line.tokens.at, tail.at}, scope, &item) ||
         !step_add(parser->description, &item, scope, tail, &parser->tails, parser->err)))
        return false;
    if (parent->items.count) {
        LayoutItem *before = &parent->items.items[parent->items.count - 1];
        if (before->kind == ITEM_OPEN_ROWS && !end_open_rows(parser, before, &item))
            return false;
    }
    ARENA_PUSH(arena, &parent->items, item);
    return true;
}

bool parse_layout(Description *description, const TokenLine *lines, size_t count,
                  const Declarations *declarations, Error *err)
{
    LayoutParser parser = {description, declarations, lines, lines + count, .err = err};
    int variable;

    while (parser.next < parser.end)
        if (!parse_item(&parser, *parser.next++, ROOT, &description->layout))
            return false;
    FOR_EACH (tail, &parser.tails)
        if (!step_read(description, *tail, err))
            return false;
    FOR_EACH (declaration, declarations)
        if (!parse_variable(
                description,
                &(InputToken){INPUT_NAME, declaration->name, .place = declaration->variable.place},
                &variable, err))
            return false;
    return true;
}
