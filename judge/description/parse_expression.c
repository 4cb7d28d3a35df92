#include "description/parse_expression.h"

#include "description/arithmetic.h"
#include "description/big_constants.h"
#include "description/commas.h"
#include "description/expression.h"
#include "description/parse_multiset.h"
#include "description/phrases.h"
#include "description/quotients.h"

typedef struct {
    Description *description;
    Phrase tokens;
    int position_scope, depth;
    Error *err;
    bool is_exact; /* A / does not round. */
} Parser;

#define NOT_A_NUMBER                                                                              \
    "a set that has more than whole numbers holds words, which can only be compared with one of " \
    "them, or with a name of the same set"

#define FAIL(parser, token, ...) \
    (description_error((parser)->description, (token)->place, (parser)->err, __VA_ARGS__), NULL)

int variable_named(const Description *description, const char *name)
{
    /* A statement's a_i is any of a. */
    size_t lengths[] = {strlen(name),
                        strlen(name) -
                            (text_ends_with(name, "_i") || text_ends_with(name, "_j") ? 2 : 0)};

    for (size_t i = 0; i < COUNT(lengths); i++)
        for (int variable = 0; variable < description->variable_count; variable++)
            if (str_is((Str){name, lengths[i]}, description->variables[variable].name))
                return variable;
    return NONE;
}

bool parse_variable(Description *description, const InputToken *token, int *variable, Error *err)
{
    AUTO(Strings) names = {0};

    if (token->kind != INPUT_NAME)
        return description_error(description, token->place, err,
                                 "expected a name or a number, but found %s%s",
                                 *token->text ? token->text : "the end of the line",
                                 token->kind == INPUT_QUOTED ? " in quotes" : "");
    if ((*variable = variable_named(description, token->text)) != NONE)
        return true;
    for (int i = 0; i < description->variable_count; i++)
        if (description->variables[i].kind <= VARIABLE_LETTER)
            strings_add(&names, description->variables[i].name);
    return description_error(description, token->place, err, "unknown name \"%s\"%s%s", token->text,
                             names.count ? "; the nearest that the layout has by then is " : "",
                             names.count ? strings_nearest(&names, token->text) : "");
}

static const Expression *parse_sum(Parser *parser);
static const Expression *parse_signed(Parser *parser);

/* The words that the value is one of, or NULL. */
static const Strings *words_of(const Description *description, const Expression *value)
{
    bool is_named = value && (value->op == OP_VALUE || value->op == OP_ELEMENT);

    return is_named && description->variables[value->variable].kind == VARIABLE_WORD
               ? &description->variables[value->variable].words
               : NULL;
}

static const Expression *apply(Parser *parser, const InputToken *token, Operator op,
                               const Expression *a, const Expression *b)
{
    if (!a || (!b && op != OP_ABS))
        return NULL;
    if (op != OP_EQUAL && op != OP_UNEQUAL && (a->op == OP_HASH || (b && b->op == OP_HASH)))
        return FAIL(parser, token,
                    "a string can only be compared with == and !=; its length is len(NAME)");
    const Strings *words[] = {words_of(parser->description, a), words_of(parser->description, b)};
    if ((words[0] && words[1] && !strings_equal(words[0], words[1])) ||
        ((words[0] || words[1]) && op < OP_LESS))
        return FAIL(parser, token, NOT_A_NUMBER);
    if (op == OP_POWER && b->op == OP_NUMBER && b->number < 0 &&
        (a->op != OP_NUMBER || a->number != 10))
        return FAIL(parser, token, "only 10 has negative powers here; write this as 1 / 2^3");
    if (op == OP_POWER && (b->decimals || quotient_settle(parser->description, b) != b))
        return FAIL(parser, token, "a power is a whole number; for a root, write x * x <= n");
    bool is_fraction =
        op == OP_DIVIDE && (parser->is_exact || (a->op == OP_NUMBER && b->op == OP_NUMBER &&
                                                 b->number && wide_abs(a->number) <= INT64_MAX));
    const Expression *result = is_fraction ? quotient_make(parser->description, a, b)
                                           : quotient_apply(parser->description, op, a, b);
    if (!result)
        return FAIL(parser, token,
                    "these are in different arrays or repetitions, so no row has both; compare "
                    "their min() or max()");
    /* 2.5 * 10^5 is a whole number. */
    while (result->op == OP_NUMBER && result->decimals && result->number % 10 == 0 &&
           wide_abs(result->number) < UNBOUNDED)
        result = expression_number(parser->description, result->number / 10, result->decimals - 1);
    if (result->depth > DEEPEST_EXPRESSION ||
        parser->description->expression_count > MOST_EXPRESSIONS ||
        result->decimals > 2 * MOST_DECIMALS)
        return FAIL(
            parser, token,
            "this is past the limits of %d levels and %d decimals in a rule, and %d terms in all",
            DEEPEST_EXPRESSION, 2 * MOST_DECIMALS, MOST_EXPRESSIONS);
    return result;
}

static bool expect(Parser *parser, const char *text)
{
    return tokens_take(&parser->tokens, text) ||
           FAIL(parser, parser->tokens.at, "expected %s", text);
}

static const Expression *length_of(Parser *parser, const InputToken *token, const Expression *of)
{
    Description *description = parser->description;
    int scope = of->op == OP_HASH ? of->over : scope_repetition(description, of->scope);

    if (of->op == OP_VALUE && description->variables[of->variable].kind == VARIABLE_BIG)
        return expression_value(description, description->variables[of->variable].big.length);
    if (scope == ROOT)
        return FAIL(
            parser, token,
            "only a string or an array has a length; a rule such as `s in [a-z]` makes a string");
    return description->scopes[scope].count;
}

static const Expression *aggregate(Parser *parser, const InputToken *token, Operator op,
                                   const Expression *term)
{
    Description *description = parser->description;
    int scope = scope_repetition(description, term->scope);

    if (term->op == OP_HASH)
        return FAIL(parser, token, "%s needs a number, such as len(NAME)", token->text);
    if (quotient_settle(description, term) != term)
        return term->b->op == OP_NUMBER && term->b->number > 0
                   ? quotient_make(description, aggregate(parser, token, op, term->a), term->b)
                   : FAIL(parser, token,
                          "%s of fractions needs them over one constant; round each with floor()",
                          token->text);
    return scope == ROOT ? term
                         : expression_aggregate(description, op, term, term->scope,
                                                description->scopes[scope].parent);
}

static const Expression *parse_count(Parser *parser, const InputToken *token, const Expression *of)
{
    Description *description = parser->description;
    Expression among = {OP_AMONG, .a = of->op == OP_HASH ? of->a : of};

    if (!expect(parser, ","))
        return NULL;
    if (of->op != OP_HASH) {
        const Expression *equal = apply(parser, token, OP_EQUAL, of, parse_sum(parser));
        return equal ? aggregate(parser, token, OP_SUM, equal) : NULL;
    }
    if (parser->tokens.at->kind != INPUT_QUOTED)
        return FAIL(parser, parser->tokens.at, "expected letters in quotes");
    for (int letter = 1; letter < 256; letter++)
        if (strchr(parser->tokens.at->text, letter))
            ARENA_PUSH(description->arena, &among.members, letter);
    parser->tokens.at++;
    return aggregate(parser, token, OP_SUM, expression_make(description, among));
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
        return apply(parser, token, test->op, string->a, expression_number(description, letter, 0));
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
        test = seen ? apply(parser, token, OP_EQUAL, expression_value(description, seen->variable),
                            expression_number(description, seen->number, 0))
                    : NULL;
    } else if (parse_test(description, inside, NONE, &test, parser->err)) {
        test = counted_test(parser, token, test);
    } else {
        return NULL;
    }
    parser->tokens.at = inside.end;
    if (test && scope_repetition(description, test->scope) == ROOT)
        return FAIL(parser, token, "nothing that is counted here is in an array or a repetition");
    return test ? aggregate(parser, token, OP_SUM, test) : NULL;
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
        return apply(parser, token, OP_ABS, result, NULL);
    if (token_says(token, "len"))
        return length_of(parser, token, result);
    if (token_says(token, "count"))
        return parse_count(parser, token, result);
    for (size_t i = 0; i < COUNT(folds); i++) {
        if (!token_says(token, folds[i].name))
            continue;
        if (!token_says(parser->tokens.at, ","))
            return folds[i].of_one ? aggregate(parser, token, folds[i].of_one, result)
                                   : FAIL(parser, token, "gcd takes two values or more");
        while (result && tokens_take(&parser->tokens, ","))
            result = apply(parser, token, folds[i].of_several, result, parse_sum(parser));
        return result;
    }
    return FAIL(parser, token,
                "unknown function \"%s\"; a value may use abs, min, max, gcd, floor, ceil, sum, "
                "len, count and seen",
                token->text);
}

static const Expression *parse_element(Parser *parser, const InputToken *token, int variable)
{
    Description *description = parser->description;
    int scope = description->variables[variable].scope, outer = description->scopes[scope].parent;
    const Expression *position = parse_sum(parser);

    if (!position || !expect(parser, "]"))
        return NULL;
    if (scope != scope_repetition(description, scope) || scope == ROOT)
        return FAIL(parser, token,
                    "%s is not an array, a string or in a repetition, so it has no elements",
                    token->text);
    position = quotient_settle(description, position);
    const Expression *count = description->scopes[scope].count;
    if (position->op == OP_NUMBER && position->number < 1 &&
        !description->variables[variable].index_shift)
        return FAIL(parser, token,
                    "elements count from 1, so the first is %s[1]; to count from 0, lay the array "
                    "out as %s_0 ... %s_{n-1}",
                    token->text, token->text, token->text);
    if ((position->op == OP_NUMBER &&
         (position->number < 1 || (count->op == OP_NUMBER && position->number > count->number))) ||
        expressions_equal(position, expression_plus(description, count, 1)))
        return FAIL(parser, token, "%s never has this element", token->text);
    if (position->op == OP_POSITION && position->scope == scope)
        return expression_value(description, variable);
    if (position->decimals || (!scope_within(description, position->scope, outer) &&
                               !scope_within(description, outer, position->scope)))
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
        return result && expect(parser, ")") ? result : NULL;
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
               ? aggregate(parser, token, OP_HASH, value)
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
    return apply(parser, token, OP_DIVIDE, above, above ? parse_primary(parser) : NULL);
}

static const Expression *parse_primary(Parser *parser)
{
    const InputToken *token = parser->tokens.at;

    if (token == parser->tokens.end)
        return FAIL(parser, token, "expected a name or a number");
    if (starts_multiset_value(parser->description, parser->tokens))
        return parse_multiset_value((MultisetParser){parser->description, parse_expression,
                                                     parser->position_scope, parser->err},
                                    &parser->tokens);
    parser->tokens.at++;
    if (token->kind == INPUT_NUMBER)
        return token->number < UNBOUNDED
                   ? expression_number(parser->description, token->number, token->decimals)
                   : big_constant_read(parser->description, token->text);
    if (token_says(token, "\\frac"))
        return parse_exactly(parser, parse_fraction);
    if (token_is_among(token, "⌊ ⌈")) {
        const Expression *rounded = parse_rounded(parser, token_says(token, "⌈"));
        return rounded && expect(parser, token_says(token, "⌈") ? "⌉" : "⌋") ? rounded : NULL;
    }
    if (!token_says(token, "(") && !token_says(token, "|"))
        return parse_name(parser, token);
    const Expression *inner = parse_sum(parser);
    if (!inner || !expect(parser, token_says(token, "(") ? ")" : "|"))
        return NULL;
    return token_says(token, "(") ? inner
           : inner->op == OP_HASH ? length_of(parser, token, inner)
                                  : apply(parser, token, OP_ABS, inner, NULL);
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
                     : apply(parser, token, OP_SUBTRACT,
                             expression_number(parser->description, 0, 0), result);
    } else if ((result = parse_primary(parser)) && tokens_take(&parser->tokens, "^")) {
        result = apply(parser, token, OP_POWER, result, parse_signed(parser));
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
        if (tokens_take(&parser->tokens, "mod"))
            op = OP_REMAINDER;
        else if (is_implicit || tokens_take(&parser->tokens, "*"))
            op = OP_MULTIPLY;
        else if (tokens_take(&parser->tokens, "/"))
            op = OP_DIVIDE;
        else if (tokens_take(&parser->tokens, "%"))
            op = OP_REMAINDER;
        else
            break;
        result = apply(parser, token, op, result, parse_signed(parser));
    }
    return result;
}

static const Expression *parse_sum(Parser *parser)
{
    const Expression *result = parse_product(parser);

    for (const InputToken *token;
         result && (token = parser->tokens.at,
                   tokens_take(&parser->tokens, "+") || tokens_take(&parser->tokens, "-"));)
        result = apply(parser, token, token_says(token, "+") ? OP_ADD : OP_SUBTRACT, result,
                       parse_product(parser));
    const InputToken *shift = parser->tokens.at;
    if (result && tokens_take(&parser->tokens, "<<")) {
        result = apply(parser, shift, OP_MULTIPLY, result,
                       apply(parser, shift, OP_POWER, expression_number(parser->description, 2, 0),
                             parse_signed(parser)));
        if (result && parser->tokens.at < parser->tokens.end &&
            token_is_among(parser->tokens.at, "+ - * / %"))
            return FAIL(parser, shift, "put this in brackets, as in (1 << 30) - 1, or write 2^30");
    }
    return result;
}

/* The deeper of `scope` and the innermost repetition of the tokens' names. */
static int repetition_of_names(const Description *description, Phrase tokens, int scope)
{
    for (const InputToken *token = tokens.at; token < tokens.end; token++) {
        int variable = token->kind == INPUT_NAME ? variable_named(description, token->text) : NONE;
        if (variable == NONE)
            continue;
        int own = description->variables[variable].scope;
        if (description->variables[variable].kind == VARIABLE_LETTER && !token_says(token + 1, "["))
            own = description->scopes[own].parent;
        own = scope_repetition(description, own);
        scope = description->scopes[own].depth > description->scopes[scope].depth ? own : scope;
    }
    return scope;
}

static bool parse_side(Description *description, Phrase tokens, int scope, bool is_exact,
                       const Expression **result, Error *err)
{
    Parser parser = {description,
                     tokens,
                     scope == NONE ? repetition_of_names(description, tokens, ROOT)
                                   : scope_repetition(description, scope),
                     0,
                     err,
                     is_exact};

    *result = parse_sum(&parser);
    return *result &&
           (parser.tokens.at == tokens.end ||
            FAIL(&parser, parser.tokens.at, "\"%s\" is not expected here", parser.tokens.at->text));
}

bool parse_expression(Description *description, Phrase tokens, int scope, const Expression **result,
                      Error *err)
{
    if (!parse_side(description, tokens, scope, false, result, err))
        return false;
    *result = quotient_settle(description, *result);
    return true;
}

static bool has_decimals(const Description *description, Phrase tokens)
{
    for (const InputToken *token = tokens.at; token < tokens.end; token++) {
        int variable = token->kind == INPUT_NAME ? variable_named(description, token->text) : NONE;
        /* The point in 2.5 * 10^5 makes no decimal. */
        if (variable != NONE
                ? description->variables[variable].decimals
                : token->decimals && !(token_says(token + 1, "*") && !strcmp(token[2].text, "10")))
            return true;
    }
    return false;
}

/* A word, a letter or a string that is written out, as the value that it would give `other`. */
static const Expression *literal_for(Description *description, Phrase tokens,
                                     const Expression *other)
{
    const char *text = tokens.at->text;
    uint64_t hash = 0;
    Numbers letters = {0};

    if (tokens.end - tokens.at != 1 ||
        (tokens.at->kind == INPUT_NAME && variable_named(description, text) != NONE))
        return NULL;
    for (const char *at = text; *at; at++) {
        hash = hash_step(hash, (unsigned char)*at);
        ARENA_PUSH(description->arena, &letters, (unsigned char)*at);
    }
    if (other->op == OP_HASH)
        return tokens.at->kind == INPUT_NAME
                   ? NULL
                   : expression_make(description, (Expression){OP_NUMBER, .number = (int64_t)hash,
                                                               .members = letters});
    if (other->op != OP_VALUE && other->op != OP_ELEMENT)
        return NULL;
    const Variable *variable = &description->variables[other->variable];
    FOR_EACH (word, &variable->words)
        if (!strcmp(*word, text))
            return expression_number(description, word - variable->words.items, 0);
    return variable->kind == VARIABLE_LETTER && strlen(text) == 1
               ? expression_number(description, (unsigned char)*text, 0)
               : NULL;
}

/* For > and >=, that of the comparison with its sides turned round. */
static Operator comparison_of(const InputToken *sign)
{
    if (token_says(sign, "=="))
        return OP_EQUAL;
    if (token_says(sign, "!="))
        return OP_UNEQUAL;
    return token_says(sign, "<") || token_says(sign, ">") ? OP_LESS : OP_AT_MOST;
}

static bool add_pair(Description *description, const Phrase sides[2], const InputToken *sign,
                     int scope, int chain_scope, Rules *rules, Error *err)
{
    int own = repetition_of_names(description, sides[1],
                                  repetition_of_names(description, sides[0], ROOT));
    int first = sides[0].end - sides[0].at == 1 &&
                variable_named(description, sides[0].at->text) == NONE &&
                !token_says(sides[0].at, "i");
    Parser parser = {.description = description, .err = err};
    const Expression *values[2];
    bool is_turned = sign->text[0] == '>',
         is_exact = has_decimals(description, sides[0]) || has_decimals(description, sides[1]);

    scope = scope != NONE ? scope : own != ROOT ? own : chain_scope;
    if (!parse_side(description, sides[first], scope, is_exact, &values[first], err))
        return false;
    if (!(values[!first] = literal_for(description, sides[!first], values[first]))) {
        if (!parse_side(description, sides[!first], scope, is_exact, &values[!first], err))
            return false;
        if (words_of(description, values[first]) && values[!first]->op == OP_NUMBER)
            return FAIL(&parser, sign, NOT_A_NUMBER);
    }
    const Expression *test =
        apply(&parser, sign, comparison_of(sign), values[is_turned], values[!is_turned]);
    if (!test)
        return false;
    ARENA_PUSH(description->arena, rules,
               (Rule){test,
                      arena_keep(description->arena,
                                 text_format("%.*s %s %.*s", STR_ARGS(tokens_text(sides[0])),
                                             sign->text, STR_ARGS(tokens_text(sides[1])))),
                      sides[0].at->place, false});
    return rules->count <= MOST_RULES ||
           FAIL(&parser, sign, "this is past the limit of %d comparisons", MOST_RULES);
}

static bool add_pairs(Description *description, Phrase left, const InputToken *sign, Phrase right,
                      int scope, int chain_scope, Rules *rules, Error *err)
{
    FOR_EACH_PART (a, left, ",")
        FOR_EACH_PART (b, right, ",")
            if (!add_pair(description, (Phrase[]){a, b}, sign, scope, chain_scope, rules, err))
                return false;
    return true;
}

static bool parse_chain(Description *description, Phrase tokens, int scope, Rules *rules,
                        Error *err)
{
    int chain_scope = repetition_of_names(description, tokens, ROOT);
    const InputToken *sign = tokens_find(tokens, COMPARISONS);

    if (sign == tokens.end && is_multiset_test(description, tokens))
        return parse_multiset_test((MultisetParser){description, parse_expression, scope, err},
                                   tokens, rules);
    if (sign == tokens.end)
        return description_error(description, tokens.at->place, err,
                                 "a rule compares values, as in 1 <= n <= 100, or is one such as "
                                 "distinct(a) or s in [a-z]");
    for (Phrase before = {0}, left = {tokens.at, sign}, right; left.end < tokens.end;
         before = left, left = right) {
        right =
            (Phrase){left.end + 1, tokens_find((Phrase){left.end + 1, tokens.end}, COMPARISONS)};
        if (!add_pairs(description, left, left.end, right, scope, chain_scope, rules, err))
            return false;
        /* In 1 <= u != v <= n both have both bounds, and in a != b != c all three differ. */
        const InputToken *other = !before.at                     ? NULL
                                  : token_says(left.end, "!=")   ? before.end
                                  : token_says(before.end, "!=") ? left.end
                                                                 : NULL;
        if (other && !token_says(other, "==") &&
            phrase_has_name(other == left.end ? before : right) &&
            !add_pairs(description, before, other, right, scope, chain_scope, rules, err))
            return false;
    }
    return true;
}

static bool parse_conjunction(Description *description, Phrase tokens, int scope, Rules *rules,
                              Error *err)
{
    for (Phrase part = {tokens.at, NULL}; part.at <= tokens.end; part.at = part.end + 1) {
        part.end = commas_find_parting(
            (Phrase){part.at, tokens_find((Phrase){part.at, tokens.end}, "and")});
        if (!parse_chain(description, part, scope, rules, err))
            return false;
    }
    return true;
}

bool parse_test(Description *description, Phrase tokens, int scope, const Expression **result,
                Error *err)
{
    Parser parser = {.description = description, .err = err};

    *result = NULL;
    for (Phrase part = {tokens.at, NULL}; part.at <= tokens.end; part.at = part.end + 1) {
        Rules rules = {0};
        const Expression *all = NULL;
        part.end = tokens_find((Phrase){part.at, tokens.end}, "or");
        if (!parse_conjunction(description, part, scope, &rules, err))
            return false;
        FOR_EACH (rule, &rules)
            if (!(all = all ? apply(&parser, part.at, OP_AND, all, rule->test) : rule->test))
                return false;
        if (!(*result = *result ? apply(&parser, part.at, OP_OR, *result, all) : all))
            return false;
    }
    return true;
}

bool parse_condition(Description *description, Phrase tokens, int scope, Rules *rules, Error *err)
{
    Rule rule = {NULL, arena_keep(description->arena, str_copy(tokens_text(tokens))),
                 tokens.at->place, false};

    if (tokens_find(tokens, "or") == tokens.end)
        return parse_conjunction(description, tokens, scope, rules, err);
    if (!parse_test(description, tokens, scope, &rule.test, err))
        return false;
    ARENA_PUSH(description->arena, rules, rule);
    return true;
}
