#include "description/syntax/parse_expression.h"

#include "description/arithmetic.h"
#include "description/expression.h"
#include "description/syntax/commas.h"
#include "description/syntax/parse_multiset.h"
#include "description/syntax/parse_value.h"
#include "description/syntax/phrases.h"
#include "description/syntax/quotients.h"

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
                       Divisions *divisions, const Expression **result, Error *err)
{
    Parser parser = {description,
                     tokens,
                     scope == NONE ? repetition_of_names(description, tokens, ROOT)
                                   : scope_repetition(description, scope),
                     0,
                     err,
                     is_exact,
                     parse_expression,
                     parse_test,
                     divisions};

    *result = parse_sum(&parser);
    return *result &&
           (parser.tokens.at == tokens.end ||
            FAIL(&parser, parser.tokens.at, "\"%s\" is not expected here", parser.tokens.at->text));
}

bool parse_expression(Description *description, Phrase tokens, int scope, const Expression **result,
                      Error *err)
{
    if (!parse_side(description, tokens, scope, false, NULL, result, err))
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
    Divisions divisions = {0};
    bool is_turned = sign->text[0] == '>',
         is_exact = has_decimals(description, sides[0]) || has_decimals(description, sides[1]);

    scope = scope != NONE ? scope : own != ROOT ? own : chain_scope;
    if (!parse_side(description, sides[first], scope, is_exact, &divisions, &values[first], err))
        return false;
    if (!(values[!first] = literal_for(description, sides[!first], values[first]))) {
        if (!parse_side(description, sides[!first], scope, is_exact, &divisions, &values[!first],
                        err))
            return false;
        if (words_of(description, values[first]) && values[!first]->op == OP_NUMBER)
            return FAIL(&parser, sign, NOT_A_NUMBER);
    }
    /* An inequality means what it would in a statement, where / does not round. */
    if (rounding_matters(&divisions, comparison_of(sign), values[is_turned], values[!is_turned]) &&
        !(parse_side(description, sides[0], scope, true, NULL, &values[0], err) &&
          parse_side(description, sides[1], scope, true, NULL, &values[1], err)))
        return false;
    const Expression *test =
        parser_apply(&parser, sign, comparison_of(sign), values[is_turned], values[!is_turned]);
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
        /* The i of `a > 0 or i == 1` is a's. */
        bool borrows_scope = scope == NONE && tokens_find(part, "i") < part.end &&
                             repetition_of_names(description, part, ROOT) == ROOT;
        if (!parse_conjunction(description, part,
                               borrows_scope ? repetition_of_names(description, tokens, ROOT)
                                             : scope,
                               &rules, err))
            return false;
        FOR_EACH (rule, &rules)
            if (!(all = all ? parser_apply(&parser, part.at, OP_AND, all, rule->test) : rule->test))
                return false;
        if (!(*result = *result ? parser_apply(&parser, part.at, OP_OR, *result, all) : all))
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
