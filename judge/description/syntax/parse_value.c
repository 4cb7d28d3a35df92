#include "description/syntax/parse_value.h"

#include "description/arithmetic.h"
#include "description/big/big_constants.h"
#include "description/expression.h"
#include "description/syntax/parse_multiset.h"
#include "description/syntax/phrases.h"
#include "description/syntax/quotients.h"
#include "description/syntax/variable_names.h"

static const Expression *parse_signed(Parser *parser);

static const Expression *parse_count(Parser *parser, const InputToken *token, const Expression *of)
{
    Description *description = parser->description;
    Expression among = {OP_AMONG, .a = of->op == OP_HASH ? of->a : of};

    if (!parser_expect(parser, ","))
        return NULL;
    if (of->op != OP_HASH) {
        const Expression *equal = parser_apply(parser, token, OP_EQUAL, of, parse_sum(parser));
        return equal ? parser_aggregate(parser, token, OP_SUM, equal) : NULL;
    }
    if (parser->tokens.at->kind != INPUT_QUOTED)
        return FAIL(parser, parser->tokens.at, "expected letters in quotes");
    for (int letter = 1; letter < 256; letter++)
        if (strchr(parser->tokens.at->text, letter))
            ARENA_PUSH(description->arena, &among.members, letter);
    parser->tokens.at++;
    return parser_aggregate(parser, token, OP_SUM, expression_make(description, among));
}

static const Expression *parse_seen(Parser *parser)
{
    Description *description = parser->description;
    const InputToken *token = parser->tokens.at;

    parser->tokens.at += token < parser->tokens.end;
    for (int i = 0; i < description->variable_count; i++) {
        const Variable *choice = &description->variables[i];
        FOR_EACH (word, &choice->words)
            if (choice->kind == VARIABLE_CHOICE && !strcmp(*word, token->text))
                return expression_make(description,
                                       (Expression){OP_SEEN, .number = word - choice->words.items,
                                                    .variable = i, .scope = choice->scope});
    }
    return FAIL(parser, token, "no line under a `one of` starts with this");
}

static bool is_one_letter_long(const Description *description, const Expression *string)
{
    FOR_EACH (rule, &description->rules)
        if ((rule->test->op == OP_EQUAL || rule->test->op == OP_AT_MOST) &&
            expressions_equal(rule->test->a, description->scopes[string->over].count) &&
            rule->test->b->op == OP_NUMBER && rule->test->b->number == 1)
            return true;
    return false;
}

/* In count(s == "x") of a single string, the letters are counted. Where s is repeated, that could
 * mean the letters of each, those of all, or whole strings. */
static const Expression *counted_test(Parser *parser, const InputToken *token,
                                      const Expression *test)
{
    Description *description = parser->description;

    if (test->op != OP_EQUAL && test->op != OP_UNEQUAL)
        return test;
    const Expression *string = test->a->op == OP_HASH ? test->a : test->b,
                     *literal = string == test->a ? test->b : test->a;
    if (string->op != OP_HASH || literal->op != OP_NUMBER || literal->members.count != 1)
        return test;
    int letter = (int)literal->members.items[0];
    if (scope_repetition(description, string->scope) == ROOT)
        return parser_apply(parser, token, test->op, string->a,
                            expression_number(description, letter, 0));
    if (is_one_letter_long(description, string))
        return test;
    const char *name = description->variables[string->a->variable].name;
    return FAIL(parser, token,
                "write count(%s, \"%c\") for the letters of each string, or sum(count(%s, \"%c\")) "
                "for those of all; whole strings are counted after the rule len(%s) == 1",
                name, letter, name, letter, name);
}

/* count(CONDITION), and count("ASK") for the lines of a `one of`. */
static const Expression *parse_count_of_rows(Parser *parser, const InputToken *token, Phrase inside)
{
    Description *description = parser->description;
    const Expression *test;

    if (tokens_find(inside, COMPARISONS) == inside.end) {
        const Expression *seen = parse_seen(parser);
        test = seen ? parser_apply(parser, token, OP_EQUAL,
                                   expression_value(description, seen->variable),
                                   expression_number(description, seen->number, 0))
                    : NULL;
    } else if (parser->parse_test(description, inside, NONE, &test, parser->err)) {
        test = counted_test(parser, token, test);
    } else {
        return NULL;
    }
    parser->tokens.at = inside.end;
    if (test && scope_repetition(description, test->scope) == ROOT)
        return FAIL(parser, token, "nothing that is counted here is in an array or a repetition");
    return test ? parser_aggregate(parser, token, OP_SUM, test) : NULL;
}

/* What follows, with no division rounded on the way. */
static const Expression *parse_exactly(Parser *parser, const Expression *(*parse)(Parser *))
{
    bool was_exact = parser->is_exact;

    parser->is_exact = true;
    const Expression *result = parse(parser);
    parser->is_exact = was_exact;
    return result;
}

static const Expression *parse_rounded(Parser *parser, bool is_up)
{
    const Expression *value = parse_exactly(parser, parse_sum);

    return value ? quotient_round(parser->description, value, is_up) : NULL;
}

static const Expression *parse_call(Parser *parser, const InputToken *token)
{
    static const struct {
        const char *name;
        Operator of_several, of_one;
    } folds[] = {{"min", OP_MIN, OP_LEAST},
                 {"max", OP_MAX, OP_MOST},
                 {"sum", OP_ADD, OP_SUM},
                 {"product", OP_MULTIPLY, OP_PRODUCT},
                 {"gcd", OP_GCD, OP_NUMBER}};

    if (token_says(token, "seen"))
        return parse_seen(parser);
    if (token_is_among(token, "floor ceil"))
        return parse_rounded(parser, token_says(token, "ceil"));
    const Phrase inside = {parser->tokens.at, tokens_find(parser->tokens, ")")};
    if (token_says(token, "count") && (tokens_find(inside, COMPARISONS) < inside.end ||
                                       (inside.end - inside.at == 1 && !phrase_has_name(inside))))
        return parse_count_of_rows(parser, token, inside);
    const Expression *result = parse_sum(parser);
    if (!result)
        return NULL;
    if (token_says(token, "abs"))
        return parser_apply(parser, token, OP_ABS, result, NULL);
    if (token_says(token, "len"))
        return parser_length_of(parser, token, result);
    if (token_says(token, "count"))
        return parse_count(parser, token, result);
    for (size_t i = 0; i < COUNT(folds); i++) {
        if (!token_says(token, folds[i].name))
            continue;
        if (!token_says(parser->tokens.at, ","))
            return folds[i].of_one ? parser_aggregate(parser, token, folds[i].of_one, result)
                                   : FAIL(parser, token, "gcd takes two values or more");
        while (result && tokens_take(&parser->tokens, ","))
            result = parser_apply(parser, token, folds[i].of_several, result, parse_sum(parser));
        if (result && token_is_among(token, "sum product") &&
            scope_repetition(parser->description, result->scope) != ROOT)
            return FAIL(parser, token,
                        "%s takes one repeated value; write `%s(a), %s(b)` for each, or `%s(a %c "
                        "b)` for both together",
                        token->text, token->text, token->text, token->text,
                        token_says(token, "sum") ? '+' : '*');
        return result;
    }
    return FAIL(parser, token,
                "unknown function \"%s\"; a value may use abs, min, max, gcd, floor, ceil, sum, "
                "product, len, count and seen",
                token->text);
}

static bool are_nested(const Description *description, int a, int b)
{
    return scope_within(description, a, b) || scope_within(description, b, a);
}

static bool is_never_position(Description *description, const Expression *position, int scope)
{
    const Expression *count = description->scopes[scope].count;
    int64_t past = 0, last = 0;
    int variable = expression_shifted_variable(position, &past);

    if (variable != NONE && variable == expression_shifted_variable(count, &last))
        return past > last;
    return (position->op == OP_NUMBER &&
            (position->number < 1 ||
             (count->op == OP_NUMBER && position->number > count->number))) ||
           expressions_equal(position, expression_plus(description, count, 1));
}

/* What follows the line in a[line, column]. */
static const Expression *parse_cell(Parser *parser, const InputToken *token, int variable,
                                    const Expression *line)
{
    Description *description = parser->description;
    int scope = description->variables[variable].scope, lines = description->scopes[scope].parent;
    const Expression *column = parse_sum(parser);

    if (!column || !parser_expect(parser, "]"))
        return NULL;
    if (scope == ROOT || scope != scope_repetition(description, scope) ||
        description->scopes[lines].kind != SCOPE_REPEAT)
        return FAIL(parser, token,
                    "%s is no matrix such as `n times: a[m]`, and no grid of repeated strings",
                    token->text);
    if (description->variables[variable].index_shift || description->variables[variable].row_shift)
        return FAIL(parser, token, "to pick a cell, lay %s out with rows and columns from 1",
                    token->text);
    line = quotient_settle(description, line);
    column = quotient_settle(description, column);
    if (is_never_position(description, line, lines) ||
        is_never_position(description, column, scope))
        return FAIL(parser, token, "%s never has this cell; rows and columns count from 1",
                    token->text);
    int outer = description->scopes[lines].parent;
    if (line->decimals || column->decimals || line->op == OP_HASH || column->op == OP_HASH ||
        !are_nested(description, line->scope, outer) ||
        !are_nested(description, column->scope, outer) ||
        !are_nested(description, line->scope, column->scope))
        return FAIL(parser, token, "this is no cell of %s", token->text);
    return expression_make(description,
                           (Expression){OP_ELEMENT, column, line, .variable = variable,
                                        .decimals = description->variables[variable].decimals,
                                        .scope = outer});
}

static const Expression *parse_element(Parser *parser, const InputToken *token, int variable)
{
    Description *description = parser->description;
    int scope = description->variables[variable].scope, outer = description->scopes[scope].parent;
    const Expression *position = parse_sum(parser);

    if (position && tokens_take(&parser->tokens, ","))
        return parse_cell(parser, token, variable, position);
    if (!position || !parser_expect(parser, "]"))
        return NULL;
    if (scope != scope_repetition(description, scope) || scope == ROOT)
        return FAIL(parser, token,
                    "%s is not an array, a string or in a repetition, so it has no elements",
                    token->text);
    position = quotient_settle(description, position);
    if (position->op == OP_NUMBER && position->number < 1 &&
        !description->variables[variable].index_shift)
        return FAIL(parser, token,
                    "elements count from 1, so the first is %s[1]; to count from 0, lay the array "
                    "out as %s_0 ... %s_{n-1}",
                    token->text, token->text, token->text);
    if (is_never_position(description, position, scope))
        return FAIL(parser, token, "%s never has this element", token->text);
    if (position->op == OP_POSITION && position->scope == scope)
        return expression_value(description, variable);
    if (position->decimals || !are_nested(description, position->scope, outer))
        return FAIL(parser, token, "this is no position in %s", token->text);
    return expression_make(description,
                           (Expression){OP_ELEMENT, position, .variable = variable,
                                        .decimals = description->variables[variable].decimals,
                                        .scope = outer});
}

static const Expression *parse_name(Parser *parser, const InputToken *token)
{
    Description *description = parser->description;
    int variable;

    if (token->kind == INPUT_NAME && variable_named(description, token->text) == NONE &&
        tokens_take(&parser->tokens, "(")) {
        const Expression *result = parse_call(parser, token);
        return result && parser_expect(parser, ")") ? result : NULL;
    }
    if (!strcmp(token->text, "i") && variable_named(description, "i") == NONE)
        return parser->position_scope == ROOT
                   ? FAIL(parser, token,
                          "i is a position, and nothing here is in an array or a repetition")
                   : expression_make(description,
                                     (Expression){OP_POSITION, .scope = parser->position_scope});
    if (!parse_variable(description, token, &variable, parser->err))
        return NULL;
    if (tokens_take(&parser->tokens, "["))
        return parse_element(parser, token, variable);
    const Expression *value = expression_value(description, variable);
    return description->variables[variable].kind == VARIABLE_LETTER
               ? parser_aggregate(parser, token, OP_HASH, value)
               : value;
}

static const Expression *parse_primary(Parser *parser);

static const Expression *parse_fraction(Parser *parser)
{
    const InputToken *token = parser->tokens.at;

    if ((token->kind == INPUT_NUMBER && token->text[1]) || token_says(token, "\\frac"))
        return FAIL(parser, token, "write a fraction with braces, as in \\frac{1}{2}");
    const Expression *above = parse_primary(parser);
    if (above && token_says(parser->tokens.at, "\\frac"))
        return FAIL(parser, token, "write a fraction with braces, as in \\frac{1}{2}");
    return parser_apply(parser, token, OP_DIVIDE, above, above ? parse_primary(parser) : NULL);
}

static const Expression *parse_primary(Parser *parser)
{
    const InputToken *token = parser->tokens.at;

    if (token == parser->tokens.end)
        return FAIL(parser, token, "expected a name or a number");
    if (starts_multiset_value(parser->description, parser->tokens))
        return parse_multiset_value((MultisetParser){parser->description, parser->parse_expression,
                                                     parser->position_scope, parser->err},
                                    &parser->tokens);
    parser->tokens.at++;
    if (token->kind == INPUT_NUMBER)
        return token->number < UNBOUNDED
                   ? expression_number(parser->description, token->number, token->decimals)
                   : expression_make(parser->description,
                                     big_constant_read(parser->description, token->text));
    if (token_says(token, "\\frac"))
        return parse_exactly(parser, parse_fraction);
    if (token_is_among(token, "⌊ ⌈")) {
        const Expression *rounded = parse_rounded(parser, token_says(token, "⌈"));
        return rounded && parser_expect(parser, token_says(token, "⌈") ? "⌉" : "⌋") ? rounded
                                                                                    : NULL;
    }
    if (!token_says(token, "(") && !token_says(token, "|"))
        return parse_name(parser, token);
    const Expression *inner = parse_sum(parser);
    if (!inner || !parser_expect(parser, token_says(token, "(") ? ")" : "|"))
        return NULL;
    if (token_says(token, "|") && *token[1].written.data == '{' && inner->op != OP_HASH &&
        scope_repetition(parser->description, inner->scope) != ROOT)
        return FAIL(parser, token,
                    "bars around braces may be a set's size; write distinct(a) if all values "
                    "differ, or abs(a) for each element");
    return token_says(token, "(") ? inner
           : inner->op == OP_HASH ? parser_length_of(parser, token, inner)
                                  : parser_apply(parser, token, OP_ABS, inner, NULL);
}

static const Expression *parse_signed(Parser *parser)
{
    const InputToken *token = parser->tokens.at;
    const Expression *result;

    if (++parser->depth > DEEPEST_EXPRESSION)
        return FAIL(parser, token, "this is past the limit of %d levels in a rule",
                    DEEPEST_EXPRESSION);
    if (tokens_take(&parser->tokens, "-") || tokens_take(&parser->tokens, "+")) {
        result = parse_signed(parser);
        result = token_says(token, "+")
                     ? result
                     : parser_apply(parser, token, OP_SUBTRACT,
                                    expression_number(parser->description, 0, 0), result);
    } else if ((result = parse_primary(parser)) && tokens_take(&parser->tokens, "^")) {
        result = parser_apply(parser, token, OP_POWER, result, parse_signed(parser));
    }
    parser->depth--;
    return result;
}

static const Expression *parse_product(Parser *parser)
{
    const Expression *result = parse_signed(parser);

    for (const InputToken *token; result && (token = parser->tokens.at) < parser->tokens.end;) {
        /* As in 2n, 2 n and n(n - 1). */
        bool is_implicit =
            token_is_among(token, "( \\frac") ||
            (token->kind == INPUT_NAME &&
             (token->is_attached || (token[-1].kind != INPUT_NAME &&
                                     variable_named(parser->description, token->text) != NONE)));
        Operator op;
        if (tokens_take(&parser->tokens, "mod") || tokens_take(&parser->tokens, "%"))
            op = OP_REMAINDER;
        else if (is_implicit || tokens_take(&parser->tokens, "*"))
            op = OP_MULTIPLY;
        else if (tokens_take(&parser->tokens, "/"))
            op = OP_DIVIDE;

        else
            break;
        result = parser_apply(parser, token, op, result, parse_signed(parser));
    }
    return result;
}

const Expression *parse_sum(Parser *parser)
{
    const Expression *result = parse_product(parser);

    for (const InputToken *token;
         result && (token = parser->tokens.at,
                   tokens_take(&parser->tokens, "+") || tokens_take(&parser->tokens, "-"));)
        result = parser_apply(parser, token, token_says(token, "+") ? OP_ADD : OP_SUBTRACT, result,
                              parse_product(parser));
    const InputToken *shift = parser->tokens.at;
    if (result && tokens_take(&parser->tokens, "<<")) {
        result = parser_apply(parser, shift, OP_MULTIPLY, result,
                              parser_apply(parser, shift, OP_POWER,
                                           expression_number(parser->description, 2, 0),
                                           parse_signed(parser)));
        if (result && parser->tokens.at < parser->tokens.end &&
            token_is_among(parser->tokens.at, "+ - * / %"))
            return FAIL(parser, shift, "put this in brackets, as in (1 << 30) - 1, or write 2^30");
    }
    return result;
}
