#include "description/syntax/parser.h"

#include "description/arithmetic.h"
#include "description/expression.h"
#include "description/syntax/quotients.h"

const Strings *words_of(const Description *description, const Expression *value)
{
    bool is_named = value && (value->op == OP_VALUE || value->op == OP_ELEMENT);

    return is_named && description->variables[value->variable].kind == VARIABLE_WORD
               ? &description->variables[value->variable].words
               : NULL;
}

const Expression *parser_apply(Parser *parser, const InputToken *token, Operator op,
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
    if (op == OP_DIVIDE && !is_fraction && parser->divisions)
        ARENA_PUSH(parser->description->arena, parser->divisions, result);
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

bool parser_expect(Parser *parser, const char *text)
{
    return tokens_take(&parser->tokens, text) ||
           FAIL(parser, parser->tokens.at, "expected %s", text);
}

const Expression *parser_length_of(Parser *parser, const InputToken *token, const Expression *of)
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

const Expression *parser_aggregate(Parser *parser, const InputToken *token, Operator op,
                                   const Expression *term)
{
    Description *description = parser->description;
    int scope = scope_repetition(description, term->scope);

    if (term->op == OP_HASH)
        return FAIL(parser, token, "%s needs a number, such as len(NAME)", token->text);
    if (op == OP_PRODUCT &&
        (term->decimals || term->scope != scope || quotient_settle(description, term) != term))
        return FAIL(parser, token,
                    "product takes whole numbers that fill an array or a repetition");
    if (quotient_settle(description, term) != term)
        return term->b->op == OP_NUMBER && term->b->number > 0
                   ? quotient_make(description, parser_aggregate(parser, token, op, term->a),
                                   term->b)
                   : FAIL(parser, token,
                          "%s of fractions needs them over one constant; round each with floor()",
                          token->text);
    return scope == ROOT ? term
                         : expression_aggregate(description, op, term, term->scope,
                                                description->scopes[scope].parent);
}
