#include "description/syntax/spans.h"

#include "description/expression.h"
#include "description/syntax/commas.h"
#include "description/syntax/parse_expression.h"
#include "description/syntax/phrases.h"
#include "description/syntax/terms.h"

static bool value_of(Description *description, Phrase tokens, const Expression **value)
{
    Error ignored;

    return subscripts_resolve(description, &tokens, NULL, &ignored) &&
           parse_expression(description, tokens, NONE, value, &ignored);
}

static bool is_within(Description *description, Phrase tokens, const Expression *end, int inwards,
                      int slack)
{
    const Expression *value;

    if (!value_of(description, tokens, &value))
        return false;
    for (int step = 0; step <= MIN(slack, DEEPEST_LAYOUT); step++)
        if (expressions_equal(
                expression_plus(description, expression_plus(description, value, 1), -1),
                expression_plus(description, expression_plus(description, end, 1 + step * inwards),
                                -1)))
            return true;
    return false;
}

/* Whether the rule is an equation, such as |s| == |t| == n, that has the string's length. */
static bool gives_length(Description *description, Phrase rule, const Expression *length)
{
    const Expression *value;

    if (tokens_find(rule, "or != < <= > >=") < rule.end)
        return false;
    FOR_EACH_PART (side, rule, "== ,")
        if (phrase_length(side) > 2 && is_measured(side, side.end - 2) &&
            value_of(description, side, &value) && expressions_equal(value, length))
            return true;
    return false;
}

bool span_is_whole(Description *description, const RuleLines *rules, const Index *index,
                   Phrase first, Phrase last)
{
    const Variable *declared = &description->variables[index->variable];
    const int scope = index->scope, *slack = index->slack;
    const Expression *count = description->scopes[scope].count, *length;
    bool is_string = description->scopes[scope].kind == SCOPE_LETTERS;

    int own = scope_repetition(description, declared->scope);
    int shift = scope == own                               ? declared->index_shift
                : scope == description->scopes[own].parent ? declared->row_shift
                                                           : 0;

    if (!is_within(description, first, expression_number(description, 1 + shift, 0), 1, slack[0]))
        return false;
    if (is_within(description, last, expression_plus(description, count, shift), -1, slack[1]))
        return true;
    /* Only the rules have other names for the length of a string. */
    FOR_EACH (rule, rules) {
        if (!is_string || !gives_length(description, rule->tokens, count))
            continue;
        FOR_EACH_PART (side, rule->tokens, "==")
            if (value_of(description, side, &length) &&
                is_within(description, last, expression_plus(description, length, shift), -1,
                          slack[1]))
                return true;
    }
    return false;
}

/* An end of 1 <= i < n, with a strict sign worked in. */
static Phrase inclusive(Description *description, Phrase end, const InputToken *sign,
                        const char *step)
{
    Rewrite result = {.description = description};

    rewrite_copy(&result, end);
    if (token_says(sign, "<"))
        rewrite_add(&result, sign->place, "%s", step);
    return rewrite_end(&result);
}

/* Whether they are index letters with commas between them. As distinct(a) has no subscripts, the
 * i < j or i != j of its pairs leaves nothing out; in a matrix it does. */
static bool are_free_letters(const Description *description, const Indices *indices, Phrase tokens)
{
    for (const InputToken *token = tokens.at; token < tokens.end; token += 2)
        if (!subscripts_is_index(description, token) ||
            (token > tokens.at && !token_says(token - 1, ",") &&
             (!token_is_among(token - 1, "< > !=") || indices->letters[*token->text - 'a'].scope ||
              indices->letters[*token[-2].text - 'a'].scope)))
            return false;
    return phrase_length(tokens) % 2 == 1;
}

/* Whether 1, 2, ..., n - 1, n counts up by one on each side of its dots. */
static bool counts_by_one(Phrase list)
{
    Phrase before = {0};

    FOR_EACH_PART (part, list, ", ...") {
        if (phrase_length(before) && phrase_length(part) && !token_says(before.end, "...") &&
            !subscript_is_next(before, part))
            return false;
        before = part;
    }
    return tokens_find(list, "...") < list.end;
}

/* Of one part of a range: 1 <= i, j <= n or i = 1, ..., n. `unnamed` is what every letter runs over
 * in a rule that has no subscripts. */
static bool covers_all(Description *description, const RuleLines *rules, const Indices *indices,
                       const Index *unnamed, Phrase range)
{
    const InputToken *sign = tokens_find(range, COMPARISONS), *last = sign;
    Phrase low = {range.at, sign}, letters, high;

    if (!phrase_length(range) ||
        (phrase_length(range) == 1 && token_is_among(range.at, "test tests")) ||
        are_free_letters(description, indices, range))
        return true;
    if (sign == range.end || !token_is_among(sign, "< <= =="))
        return false;
    bool is_list = token_says(sign, "==");
    FOR_EACH_PART (part, ((Phrase){sign + 1, range.end}), is_list ? ", ..." : "< <=")
        last = part.at - 1;
    high = inclusive(description, (Phrase){last + 1, range.end}, last, "- 1");
    letters = is_list ? low : (Phrase){sign + 1, last};
    low = is_list ? (Phrase){sign + 1, tokens_find((Phrase){sign + 1, range.end}, ", ...")}
                  : inclusive(description, low, sign, "+ 1");
    if (last == sign || !are_free_letters(description, indices, letters) ||
        (is_list && !counts_by_one((Phrase){sign + 1, range.end})))
        return false;
    for (const InputToken *letter = letters.at; letter < letters.end; letter += 2) {
        const Index *index = unnamed->scope ? unnamed : &indices->letters[*letter->text - 'a'];
        if (index->scope && !span_is_whole(description, rules, index, low, high))
            return false;
    }
    return true;
}

bool span_check_range(Description *description, const RuleLines *rules, const Indices *indices,
                      Phrase range, Error *err)
{
    Index unnamed = {0};
    bool has_letters = false;

    for (int i = 0; i < INDEX_LETTERS; i++)
        has_letters |= indices->letters[i].scope != ROOT;
    for (int i = 0; i < description->variable_count && !has_letters && !unnamed.scope; i++)
        if (description->variables[i].scope == indices->scope)
            unnamed = (Index){indices->scope, i, .slack = {0}};
    for (Phrase part = {range.at, NULL}; part.at <= range.end; part.at = part.end + 1) {
        part.end = commas_find_parting((Phrase){part.at, range.end});
        if (!covers_all(description, rules, indices, &unnamed, part))
            return description_error(
                description, part.at->place, err,
                "a rule holds at every position, and %.*s may leave some out; remove it, "
                "and if it does, add a condition such as `or i == 1`",
                STR_ARGS(tokens_text(part)));
    }
    return true;
}
